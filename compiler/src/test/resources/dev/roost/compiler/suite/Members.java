package suite;

import static dev.roost.executor.Async.async;

import dev.roost.executor.Block;
import dev.roost.executor.BlockConsumer;
import dev.roost.executor.BlockFunction;
import dev.roost.executor.Future;
import dev.roost.executor.VoidBlock;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

public class Members extends suite.other.Parent implements Greeter {
    private static long counter;
    private static final Block<String> STATIC = () -> new Script().later("static").await();

    private int secret = 3;
    private final Block<Object> initialised = () -> later(secret).await();
    private final Block<Object> constructed;

    public Members() {
        this(() -> new Script().later("prologue").await());
    }

    private Members(Block<Object> early) {
        constructed = () -> early.start().await() + "" + later(secret).await();
    }

    Members(int unused) {
        constructed = null;
    }

    private static final class Nested {
        private final long value;

        private Nested(long value, String... rest) {
            this.value = value + rest.length;
        }
    }

    enum Colour {
        RED {
            @Override
            Block<Object> block(Script script) {
                return () -> script.later(name()).await() + super.block(script).start().await();
            }
        };

        Block<Object> block(Script script) {
            return () -> script.later(ordinal()).await();
        }
    }

    record Point(int x) {
        Block<Object> block(Script script) {
            return () -> x + script.later(x()).await();
        }
    }

    interface Handler extends BlockFunction<String, Integer> {
        @Override
        Integer run(String request) throws Exception;
    }

    interface Marker {}

    private String hiddenMethod(int x) {
        return "private" + x;
    }

    private static long twice(long x) {
        return 2 * x;
    }

    @Override
    public String overridden(int x) {
        return "child";
    }

    public Block<Object> reachesPrivateMembers() {
        return () -> {
            secret += later(1).await();
            counter = later(8L).await();
            return hiddenMethod(secret) + counter + new Nested(later(2L).await(), "a").value + new Nested(1).value;
        };
    }

    public Block<Object> reachesProtectedAndSuperMembers() {
        return () -> {
            inherited += later(shared).await();
            return protectedMethod(later(1).await()) + protectedStatic(2) + inherited
                    + super.overridden(later(3).await()) + Greeter.super.greeting() + new int[] {1}.clone().length;
        };
    }

    public Block<Object> reachesProtectedMembersOfAnInaccessibleType() {
        return () -> {
            kept = same(several()[later(0).await()]);
            var again = super.same(kept);
            return show(again, later(1).await()) + show(same(null), 2) + async(() -> show(kept, 3)).await();
        };
    }

    public Block<Object> makesPlainLambdasAndClasses() {
        return () -> {
            int captured = later(4).await();
            IntSupplier lambda = () -> captured + secret;
            Supplier<String> serializable = (Supplier<String> & java.io.Serializable) () -> hiddenMethod(captured);
            Object anonymous = new java.util.concurrent.atomic.AtomicInteger(later(5).await()) {
                @Override
                public String toString() {
                    return get() + "/" + captured + "/" + secret;
                }
            };
            return later(lambda.getAsInt()).await() + serializable.get() + anonymous
                    + List.of(1).stream().map(this::hiddenMethod).toList();
        };
    }

    public Block<Object> nestsBlocks() {
        return () -> {
            long outer = later(1L).await();
            return async(() -> async(() -> outer + later(secret).await()).await() + outer).await();
        };
    }

    public Block<Object> runsBlocksFromInitialisersAndConstructors() {
        return () -> List.of(STATIC.start().await(), initialised.start().await(), constructed.start().await());
    }

    public Block<Object> runsBlocksInAnInterface() {
        return greet(this);
    }

    public Block<Object> runsBlocksInAnEnum() {
        return Colour.RED.block(this);
    }

    public Block<Object> runsBlocksInARecord() {
        return new Point(2).block(this);
    }

    public Block<Object> startsEachKindOfBlockManyTimes() {
        String prefix = note("p");
        VoidBlock nothing = () -> later(prefix).await();
        BlockFunction<Integer, String> function = n -> prefix + later(n++).await() + n;
        BlockConsumer<String> consumer = s -> later(s + prefix).await();
        BlockConsumer<String> ignoring = _ -> later("ignored").await();
        return () -> {
            for (int i = 0; i < 2; i++) {
                note(nothing.start().await());
                note(function.start(i).await());
                note(consumer.start("c").await());
                ignoring.start(null).await();
            }
            return null;
        };
    }

    public Block<Object> acceptsSubtypesOfBlockTypes() {
        Handler handler = request -> later(request).await().length();
        Block<String> marked = (Block<String> & Marker) () -> later("marked").await();
        return () -> handler.start("four").await() + marked.start().await() + (marked instanceof Marker);
    }

    public Block<Object> acceptsMethodReferences() {
        BlockFunction<Future<String>, String> unbound = Future::await;
        Block<String> bound = later("bound")::await;
        BlockFunction<Integer, Long> widening = Members::twice;
        BlockFunction<Integer, String> hidden = this::hiddenMethod;
        BlockFunction<String, StringBuilder> constructor = StringBuilder::new;
        BlockConsumer<Long> dropping = Members::twice;
        BlockFunction<Integer, int[]> array = int[]::new;
        return () -> {
            dropping.start(1L).await();
            return unbound.start(later("unbound")).await() + bound.start().await() + widening.start(4).await()
                    + hidden.start(1).await() + constructor.start("new").await() + array.start(2).await().length;
        };
    }

    public Block<Object> choosesBetweenBlocks() {
        return () -> {
            Block<String> other = () -> later("other").await();
            return async(secret > 0 ? other : () -> later("never").await()).await();
        };
    }

    public Block<Object> keepsOtherSerializableLambdasSerializable() {
        return () -> {
            var bytes = new java.io.ByteArrayOutputStream();
            try (var out = new java.io.ObjectOutputStream(bytes)) {
                out.writeObject((Supplier<String> & java.io.Serializable) () -> "read back");
            }
            var in = new java.io.ObjectInputStream(new java.io.ByteArrayInputStream(bytes.toByteArray()));
            return ((Supplier<?>) in.readObject()).get();
        };
    }
}
