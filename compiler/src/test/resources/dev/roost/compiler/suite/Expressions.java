package suite;

import dev.roost.executor.Block;
import java.util.Arrays;
import java.util.List;

public class Expressions extends Script {
    record Pair(Object left, long right) {}

    static class Loud {
        static final List<String> ORDER = Order.EVENTS;

        static {
            ORDER.add("initialised");
        }

        Loud(int x) {
            ORDER.add("constructed");
        }
    }

    static class Order {
        static final List<String> EVENTS = new java.util.ArrayList<>();
    }

    int field = 1;
    double wide = 1.5;

    public Block<Object> restoresLocalsOfEveryKindAndNull() {
        return () -> {
            String nothing = null;
            long l = 1L << 40;
            double d = -0.0;
            float f = Float.NaN;
            char c = 'x';
            byte b = -3;
            boolean z = true;
            int[][] grid = {{1}, {2, 3}};
            later(0).await();
            return Arrays.asList(nothing, l, d, f, c, b, z, grid[1][1]);
        };
    }

    public Block<Object> keepsPendingOperands() {
        return () -> note(1L) + note(2.5) * (note(3) - later(4).await()) + Math.max(note(5f), later(6f).await());
    }

    public Block<Object> evaluatesConstructorArgumentsInOrder() {
        return () -> new Pair(new Pair(note("a"), later(1L).await()), note(2) + later(3).await());
    }

    public Block<Object> initialisesAClassBeforeItsConstructorArguments() {
        return () -> {
            new Loud(later(Order.EVENTS.size()).await());
            return List.copyOf(Order.EVENTS);
        };
    }

    public Block<Object> readsTheTargetOfACompoundAssignmentFirst() {
        return () -> {
            long[] cells = {1, 2};
            cells[later(1).await()] += later(cells[1] = 50).await();
            field += later(field = 10).await();
            wide *= later(2).await();
            String text = "a";
            text += later(text = "b").await();
            return List.of(cells[1], field, wide, text);
        };
    }

    public Block<Object> concatenatesStrings() {
        return () -> note("a") + 1 + later('c').await() + 2.0 + later(null).await() + later(4L).await();
    }

    public Block<Object> shortCircuits() {
        return () -> later(false).await() && later(true).await() || later(true).await()
                ? later("yes").await()
                : later("no").await();
    }

    public Block<Object> matchesPatternsWithGuards() {
        return () -> switch (later((Object) new Pair("x", 4)).await()) {
            case Pair(String s, long n) when later(n > 5).await() -> "big " + s;
            case Pair(String s, long n) when later(n > 3).await() -> later("medium ").await() + s + n;
            default -> "other";
        };
    }

    public Block<Object> fillsArrays() {
        return () -> Arrays.deepToString(new Object[] {
            later(1).await(), new int[later(1).await()][later(2).await()], new long[] {3, later(4L).await()}
        });
    }

    public Block<Object> mergesToAnInaccessibleType() {
        return () -> {
            String before = note("shares a field");
            later(0).await();
            note(before);
            return suite.other.Parent.show(suite.other.Parent.hidden(), later(1).await());
        };
    }

    public Block<Object> awaitsSubtypesAndAwaitsUnchecked() {
        return () -> {
            class Local implements dev.roost.executor.Future<String> {
                final Later<String> inner = new Later<>("local", null);

                @Override
                public dev.roost.executor.Poll<String> poll(dev.roost.executor.Context cx) throws Exception {
                    return inner.poll(cx);
                }
            }
            return new Later<>("sub", null).await() + new Local().await() + later("!").awaitUnchecked();
        };
    }

    public Block<Object> leavesOtherMethodsCalledAwaitAlone() {
        class Gate {
            Object await() {
                return "not a future";
            }
        }
        return () -> new Gate().await();
    }

    public Block<Object> awaitsAnAwait() {
        return () -> new Later<>(new Later<>("deep", null), null).await().await();
    }

    public Block<?> branchWithNoVariablesAndNoAwait() {
        return () -> Boolean.parseBoolean("true") ? "yes" : "no";
    }
}
