package dev.roost.compiler.fuzz;

import dev.roost.executor.AsyncCloseable;
import dev.roost.executor.Block;
import dev.roost.executor.BlockConsumer;
import dev.roost.executor.BlockFunction;
import dev.roost.executor.Context;
import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import dev.roost.executor.VoidBlock;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.function.Supplier;

/** All that a generated program can observe or affect. It keeps a trace of one run, which one thread at a time makes. */
public final class Probe {
    enum Mode {
        /** Blocks are called as the lambdas they are, and an await is an ordinary call. */
        PLAIN,
        /** Every await suspends. */
        SUSPENDING,
        /** An await suspends between zero and two times. */
        MIXED
    }

    public static final class Boom extends RuntimeException {
        private static final long serialVersionUID = 1;

        public Boom(int code, Throwable cause) {
            super("boom " + code, cause);
        }
    }

    /** A resource that closes without waiting. */
    public interface Latch extends AutoCloseable {
        @Override
        void close();
    }

    /** A future with a class of its own. In a woven run, calling its {@code await} is a fault. */
    public final class Step<T> implements Future<T> {
        private final Callable<T> work;
        private int suspensions = mode == Mode.MIXED ? delays.nextInt(3) : 1;

        private Step(Callable<T> work) {
            this.work = work;
        }

        @Override
        public Poll<T> poll(Context cx) throws Exception {
            if (suspensions-- > 0) {
                cx.waker().wake();
                return Poll.pending();
            }
            return Poll.ready(work.call());
        }

        @Override
        public T await() throws Exception {
            if (mode != Mode.PLAIN) {
                trace.add("an await was not woven");
            }
            return work.call();
        }
    }

    private final Mode mode;
    private final SplittableRandom choices;
    private final SplittableRandom delays;
    private final List<String> trace = new ArrayList<>();

    Probe(Mode mode, long seed) {
        this.mode = mode;
        this.choices = new SplittableRandom(seed);
        this.delays = choices.split();
    }

    List<String> trace() {
        return trace;
    }

    public <T> T seen(T value) {
        trace.add(show(value));
        return value;
    }

    public boolean flip() {
        return seen(choices.nextBoolean());
    }

    public boolean rarely() {
        return seen(choices.nextInt(6) == 0);
    }

    public String clip(String text) {
        return text.length() <= 40 ? text : "#" + text.hashCode();
    }

    public <T> T both(T result, Object other) {
        seen(other);
        return result;
    }

    public <T> T last(double first, String second, long third, Object fourth, T result) {
        return both(result, first + " " + second + " " + third + " " + fourth);
    }

    public Object lock(Object value) {
        return both(this, value);
    }

    public Boom boom() {
        return new Boom(trace.size(), null);
    }

    public <T> Step<T> step(T value) {
        trace.add("made");
        return new Step<>(() -> seen(value));
    }

    public <T> Future<T> later(T value) {
        return step(value);
    }

    public Future<Void> failLater() {
        return new Step<>(() -> {
            switch (choices.nextInt(8)) {
                case 0 -> throw new AssertionError("error " + trace.size());
                case 1, 2, 3 -> throw new IOException("checked " + trace.size());
                default -> throw boom();
            }
        });
    }

    public Latch latch(int name) {
        seen("open " + name);
        return () -> {
            seen("close " + name);
            if (rarely()) {
                throw boom();
            }
        };
    }

    public AsyncCloseable door(int name) {
        Latch latch = latch(name);
        return new AsyncCloseable() {
            @Override
            public Future<Void> closing() {
                return new Step<>(() -> {
                    latch.close();
                    return null;
                });
            }

            @Override
            public void close() {
                closing().awaitUnchecked();
            }
        };
    }

    public Future<Object> block(Block<Object> block) {
        return start(block::start, block::run);
    }

    public <A, T> Future<T> function(A argument, BlockFunction<A, T> block) {
        return start(() -> block.start(argument), () -> block.run(argument));
    }

    public Future<Void> voidBlock(VoidBlock block) {
        return start(block::start, () -> {
            block.run();
            return null;
        });
    }

    public <A> Future<Void> consumer(A argument, BlockConsumer<A> block) {
        return start(() -> block.start(argument), () -> {
            block.run(argument);
            return null;
        });
    }

    private <T> Future<T> start(Supplier<Future<T>> woven, Callable<T> plain) {
        return mode == Mode.PLAIN ? new Step<>(plain) : woven.get();
    }

    // The JVM's message for a null pointer names slots and fields, which weaving is free to change.
    private static String show(Object value) {
        return switch (value) {
            case null -> "null";
            case int[] array -> Arrays.toString(array);
            case Throwable failure ->
                (failure instanceof NullPointerException ? "null pointer" : failure.toString())
                        + (failure.getCause() == null ? "" : " caused by " + show(failure.getCause()))
                        + Arrays.stream(failure.getSuppressed())
                                .map(Probe::show)
                                .toList();
            case Number _, Character _, Boolean _, CharSequence _, Shape _ ->
                value.getClass().getSimpleName() + " " + value;
            default -> "an object";
        };
    }
}
