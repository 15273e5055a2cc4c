package suite;

import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.sleep;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.time.Duration;

public class JavacOnly extends Script {
    record Pair(Object left, long right) {}

    // The JVM rejects ecj's code for this, woven or not: its frames call the unfinished Pair a finished one.
    public void allowsATryInAConstructorArgument() throws Exception {
        Pair pair = async(() -> new Pair(note("first"), switch (later(1).await()) {
            case 1 -> {
                try {
                    yield this.<Long>failing("inner").await();
                } catch (IOException e) {
                    yield later(9L).await();
                } finally {
                    later("finally").await();
                }
            }
            default -> 0L;
        })).await();
        assertThat(pair).isEqualTo(new Pair("first", 9));
        assertThat(log).containsExactly("first", "1", "inner", "9", "finally");
    }

    // Such a finally discards the failure on every path of its own, and ecj does so before entering it.
    public void cancelledFromAFinallyThatNeverCompletesDoesNotReplaceAFailure() {
        var real = new IOException();
        assertThat(catchThrowable(() -> async(() -> {
            try {
                throw real;
            } finally {
                while (true) sleep(Duration.ofHours(1)).await();
            }
        }).timeout(Duration.ZERO).await())).isSameAs(real);
    }
}
