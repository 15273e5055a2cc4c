package dev.roost.tests.random;

import static dev.roost.executor.Async.async;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxy;
import ch.qos.logback.core.UnsynchronizedAppenderBase;
import dev.roost.executor.Async;
import dev.roost.executor.Future;
import dev.roost.executor.Roost;
import dev.roost.scope.Scope;
import dev.roost.scope.Task;
import dev.roost.scope.TaskTree;
import dev.roost.testkit.Simulator;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.random.RandomGenerator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.slf4j.LoggerFactory;

/**
 * No child outlives its scope, every {@code finally} runs once, no failure, item or permit is lost, and nothing hangs.
 * {@code -Droost.programs} sets how many programs run: half simulated, and half on real workers.
 */
@Timeout(value = 4, unit = TimeUnit.HOURS) // each batch has a limit of its own
class RandomProgramsTest {
    private static final int PROGRAMS = Integer.getInteger("roost.programs", 10_000);
    private static final int PER_SIMULATION = 25;
    private static final int AT_ONCE = 250;
    private static final Duration BATCH_LIMIT = Duration.ofMinutes(1);

    private final AtomicInteger finished = new AtomicInteger();
    private final Logger raceLog = (Logger) LoggerFactory.getLogger(Async.class);

    /** The failure of an arm that lost its race comes out in the log. */
    private final UnsynchronizedAppenderBase<ILoggingEvent> losers = new UnsynchronizedAppenderBase<>() {
        @Override
        protected void append(ILoggingEvent event) {
            Planted.markSeen(((ThrowableProxy) event.getThrowableProxy()).getThrowable());
        }
    };

    @BeforeEach
    void listenToTheLog() {
        losers.start();
        raceLog.addAppender(losers);
        raceLog.setAdditive(false);
    }

    @AfterEach
    void restoreTheLog() {
        raceLog.detachAppender(losers);
        raceLog.setAdditive(true);
    }

    @Test
    void keepTheInvariantsInSimulation() {
        Simulator.explore(Math.ceilDiv(PROGRAMS / 2, PER_SIMULATION), simulator -> {
            RandomGenerator seeds = simulator.random();
            Roost.current().run(async(() -> {
                for (int i = 0; i < PER_SIMULATION; i++) {
                    check(seeds.nextLong()).await();
                }
            }));
        });
        assertThat(finished).hasValueGreaterThanOrEqualTo(PER_SIMULATION);
    }

    @Test
    void keepTheInvariantsOnTwoWorkers() throws Exception {
        runOnWorkers(2, 0);
    }

    @Test
    void keepTheInvariantsOnMoreWorkersThanCores() throws Exception {
        runOnWorkers(4 * Runtime.getRuntime().availableProcessors(), PROGRAMS);
    }

    /** After a failure the runtime is left open, since closing it would wait for a program that hangs. */
    private void runOnWorkers(int workers, long firstSeed) throws Exception {
        Roost roost = Roost.builder().workers(workers).build();
        try (var _ = roost.enter()) {
            Scope scope = Scope.supervised(_ -> {});
            long end = firstSeed + PROGRAMS / 4;
            for (long seed = firstSeed; seed < end; seed += AT_ONCE) {
                List<Task<Void>> batch = LongStream.range(seed, Math.min(end, seed + AT_ONCE))
                        .mapToObj(each -> scope.fork(check(each)))
                        .toList();
                try {
                    scope.join().timeout(BATCH_LIMIT).await();
                } catch (TimeoutException e) {
                    throw new AssertionError("A program from " + seed + " on hangs:\n" + TaskTree.of(roost), e);
                }
                Async.all(batch).await();
            }
            scope.close();
        }
        roost.close();
        assertThat(finished).hasValue(PROGRAMS / 4);
    }

    private Future<Void> check(long seed) {
        return async(() -> {
            Step program = Generator.program(seed);
            List<String> violations = Interpreter.audit(program).await();
            if (!violations.isEmpty()) {
                throw new AssertionError("Program " + seed + ": " + violations + "\n" + program);
            }
            finished.incrementAndGet();
        });
    }
}
