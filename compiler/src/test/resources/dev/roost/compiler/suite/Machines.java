package suite;

import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.yieldNow;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.sun.management.ThreadMXBean;
import dev.roost.executor.Block;
import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import dev.roost.executor.Roost;
import dev.roost.executor.support.Machine;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.List;

public class Machines extends Script {
    private static List<Class<?>> fieldsOf(Future<?> machine) {
        assertThat(machine).isInstanceOf(Machine.class);
        return Arrays.stream(machine.getClass().getDeclaredFields()).<Class<?>>map(Field::getType).toList();
    }

    private static int line() {
        return new Throwable().getStackTrace()[1].getLineNumber();
    }

    /** Suspends once, and tells on resuming whether the referent can be collected. */
    private static Future<Boolean> collects(WeakReference<?> reference) {
        Future<Void> pause = new Later<>(null, null);
        return cx -> {
            if (pause.poll(cx) instanceof Poll.Pending) return Poll.pending();
            System.gc();
            return Poll.ready(reference.refersTo(null));
        };
    }

    public void storesEachCaptureOnceAndSharesFieldsBetweenAwaits() {
        long captured = log.size();
        Future<String> machine = async(() -> {
            String first = "a" + captured;
            yieldNow().await();
            StringBuilder second = new StringBuilder(first);
            int dead = second.length();
            yieldNow().await();
            return second.toString() + captured;
        });
        assertThat(fieldsOf(machine)).containsExactly(long.class, Object.class);
    }

    public void hasNoFieldForWhatIsNotLiveAtAnAwait() {
        assertThat(fieldsOf(async(() -> {
            int early = line();
            if (early > 0) yieldNow().await();
            long late = System.nanoTime();
            return late;
        }))).isEmpty();
    }

    public void doesNotPrepareToSuspendForAFinalResource() {
        assertThat(fieldsOf(async(() -> {
            try (var scanner = new java.util.Scanner("word")) {
                return scanner.next();
            }
        }))).isEmpty();
    }

    public void letsGoOfALocalOnceItIsDead() throws Exception {
        assertThat(async(() -> {
            byte[] large = new byte[1 << 20];
            yieldNow().await();
            return collects(new WeakReference<>(large)).await();
        }).await()).isTrue();
    }

    private static Future<Boolean> capturing(byte[] large) {
        return async(() -> {
            yieldNow().await();
            return collects(new WeakReference<>(large)).await();
        });
    }

    public void letsGoOfACaptureOnceItIsDead() throws Exception {
        Future<Boolean> machine = capturing(new byte[1 << 20]);
        assertThat(machine.await()).isTrue();
    }

    public void allocatesNothingToSuspendAndResume() throws Exception {
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        boolean[] paused = {false};
        Future<Void> pause = cx -> {
            paused[0] = !paused[0];
            if (!paused[0]) return Poll.done();
            cx.waker().wake();
            return Poll.pending();
        };
        int rounds = 20_000;
        try (var runtime = Roost.builder().workers(1).build()) {
            long bytes = runtime.run(async(() -> {
                long before = 0;
                for (int i = -rounds; i < rounds; i++) {
                    if (i == 0) before = threads.getCurrentThreadAllocatedBytes();
                    pause.await();
                }
                return threads.getCurrentThreadAllocatedBytes() - before;
            }));
            assertThat(bytes).isLessThan(rounds);
        }
    }

    public void refusesASecondAwait() throws Exception {
        Block<Integer> plain = () -> 1;
        Block<Integer> awaiting = () -> later(1).await();
        for (Block<Integer> block : List.of(plain, awaiting)) {
            Future<Integer> once = block.start();
            assertThat(once.await()).isEqualTo(1);
            assertThatIllegalStateException().isThrownBy(() -> once.await()).withMessageContaining("already awaited");
        }
    }

    public void tellsWhereAndOnWhatItIsSuspended() throws Exception {
        Future<String> second = later("second");
        int start = line() + 1;
        var machine = (Machine<?>) async(() -> {
            later("first").await();
            second.await();
        });
        assertThat(machine.location().getLineNumber()).isEqualTo(start);
        Future<Object> watcher = cx -> {
            if (machine.poll(cx) instanceof Poll.Ready) return Poll.ready(null);
            note(machine.location() + " " + (machine.awaited() == second));
            return Poll.pending();
        };
        watcher.await();
        String place = "suite.Machines.tellsWhereAndOnWhatItIsSuspended(Machines.java:";
        assertThat(log).containsSubsequence(place + (start + 1) + ") false", place + (start + 2) + ") true");
    }

    public void tracesEachAwaitingBlockWithItsFileAndLine() {
        int start = line();
        Block<Object> inner = () -> {
            later(1).await();
            throw new IllegalStateException();
        };
        Block<Object> middle = () -> inner.start().await();
        Block<Object> outer = () -> {
            later(2).await();
            return middle.start().await();
        };
        assertThat(catchThrowable(() -> outer.start().await()).getStackTrace())
                .filteredOn(frame -> "Machines.java".equals(frame.getFileName()) && frame.getLineNumber() > 0)
                .extracting(frame -> frame.getLineNumber() - start)
                .startsWith(3, 5, 8);
    }
}
