package dev.roost.tests.diagnostics;

import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.yieldNow;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.roost.executor.Future;
import dev.roost.scope.Scope;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class ForkSiteTest {
    private static final String BOUNDARY = "task boundary:-1";

    private static Future<Void> failing(Supplier<Exception> failure) {
        return async(() -> {
            yieldNow().await();
            throw failure.get(); // throws
        });
    }

    private static Future<Void> forking(Future<Void> child) {
        return async(() -> {
            try (var scope = Scope.open()) {
                scope.fork(child); // inner fork
                scope.join().await();
            }
        });
    }

    private static Future<Void> forkingTwice(Future<Void> child) {
        return async(() -> {
            try (var scope = Scope.open()) {
                scope.fork(forking(child)).await(); // outer fork
            }
        });
    }

    @Test
    void aFailureListsEachForkThatItCameThroughAndNoneOfTheWorkersFrames() throws Exception {
        Throwable thrown = catchThrowable(forkingTwice(failing(IOException::new))::await);

        assertThat(thrown).isExactlyInstanceOf(IOException.class).hasNoCause().hasNoSuppressedExceptions();
        assertThat(places(thrown))
                .startsWith(at("throws"))
                .endsWith(BOUNDARY, at("inner fork"), BOUNDARY, at("outer fork"))
                .noneMatch(place -> place.startsWith("Worker.java") || place.startsWith("Fiber.java"));
    }

    @Test
    void aForkThatGivesNoSiteFallsBackToWhereTheBlockIsWritten() throws Exception {
        Future<Void> block = async(() -> failing(IOException::new).await()); // the block
        Future<Void> child = block.timeout(Fixtures.HOUR);
        Throwable thrown = catchThrowable(() -> {
            try (var scope = Scope.open()) {
                Scope.class.getMethod("fork", Future.class).invoke(scope, child);
                scope.join().await();
            }
        });

        assertThat(places(thrown)).endsWith(BOUNDARY, at("the block"));
    }

    @Test
    void anExceptionThatIsSharedOrPassedOnFarDoesNotKeepGrowing() {
        var shared = new IOException();
        int before = shared.getStackTrace().length;
        Future<Void> deep = failing(() -> shared);
        for (int i = 0; i < 500; i++) {
            deep = forking(deep);
        }

        assertThat(catchThrowable(deep::await)).isSameAs(shared).hasNoSuppressedExceptions();
        assertThat(shared.getStackTrace()).hasSize(before + 2);
    }

    @Test
    void anExceptionWithNoTraceGetsNone() {
        var bare = new IOException();
        bare.setStackTrace(new StackTraceElement[0]);

        assertThat(catchThrowable(forking(failing(() -> bare))::await)).isSameAs(bare);
        assertThat(bare.getStackTrace()).isEmpty();
    }

    private static List<String> places(Throwable thrown) {
        return Arrays.stream(thrown.getStackTrace())
                .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
                .toList();
    }

    private static String at(String mark) throws Exception {
        return Fixtures.lineOf(ForkSiteTest.class, mark);
    }
}
