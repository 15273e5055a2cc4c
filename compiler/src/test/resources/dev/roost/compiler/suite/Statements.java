package suite;

import dev.roost.executor.Block;
import java.io.IOException;
import java.util.List;

public class Statements extends Script {
    public Block<Object> jumpsToLabels() {
        return () -> {
            outer:
            for (int i = 0; later(i < 4).await(); i += later(1).await()) {
                for (String s : later(List.of("a", "b", "c")).await()) {
                    try {
                        if (later(s.equals("b")).await()) continue outer;
                        if (i == 2) break outer;
                    } finally {
                        later(s + i).await();
                    }
                }
            }
            return null;
        };
    }

    public Block<Object> startsWithALoop() {
        return () -> {
            do later("turn").await();
            while (log.size() < 3);
            return log.size();
        };
    }

    public Block<Object> showsAHandlerTheValueFromBeforeTheAwait() {
        return () -> {
            String value = "old";
            try {
                later(0).await();
                value = String.valueOf(1 / (log.size() - 1));
            } catch (ArithmeticException e) {
                return value;
            }
            return "not reached";
        };
    }

    public Block<Object> nestsHandlers() {
        return () -> {
            try {
                try {
                    return failing("one").await();
                } catch (IllegalStateException | IOException e) {
                    later(e.getMessage()).await();
                    throw e;
                } finally {
                    try {
                        failing("two").await();
                    } catch (IOException e) {
                        later("caught in finally").await();
                    }
                }
            } finally {
                later("last").await();
            }
        };
    }

    public Block<Object> letsARealFailureInFinallyReplaceAnother() {
        return () -> {
            try {
                return failing("first").await();
            } finally {
                failing("second").await();
            }
        };
    }

    public Block<Object> keepsAReturnValueAcrossFinally() {
        return () -> {
            int x = 1;
            try {
                return x;
            } finally {
                x = later(2).await();
            }
        };
    }

    public Block<Object> closesSeveralResourcesInReverse() {
        return () -> {
            try (var a = resource(later("a").await());
                    AutoCloseable none = null;
                    var b = resource("b")) {
                return later("body").await();
            }
        };
    }

    public Block<Object> suppressesFailuresFromClosing() {
        return () -> {
            try (var a = broken("a");
                    var b = resource("b");
                    var c = broken("c")) {
                return failing("body").await();
            }
        };
    }

    public Block<Object> switchesOnStringsEnumsAndInts() {
        return () -> {
            switch (later("b").await()) {
                case "a": note("no");
                case "b": later("falls").await();
                default: later("through").await();
            }
            return switch (later(Thread.State.NEW).await()) {
                case NEW -> switch (later(1000).await()) {
                    case 1, 1000 -> later("sparse").await();
                    default -> "no";
                };
                default -> "no";
            };
        };
    }

    public Block<Object> holdsAMonitorBetweenAwaits() {
        return () -> {
            later(1).await();
            try {
                synchronized (log) {
                    try (var r = resource("under a monitor")) {
                        throw new IOException(note("held: " + Thread.holdsLock(log)));
                    }
                }
            } catch (IOException e) {
                return later(Thread.holdsLock(log)).await();
            }
        };
    }
}
