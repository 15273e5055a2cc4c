package dev.roost.sync;

import static dev.roost.sync.Probe.now;
import static dev.roost.sync.Probe.waiting;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roost.executor.Async;
import dev.roost.executor.Future;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class LocksTest {
    private final Mutex mutex = new Mutex();

    @Test
    void waitersGetTheLockInOrder() throws Exception {
        Permit held = now(mutex.lock());
        var first = waiting(mutex.lock());
        var second = waiting(mutex.lock());
        assertThat(mutex.tryLock()).isNull();

        held.close();
        second.assertWaits();
        first.resume().close();
        second.resume().close();
        assertThat(mutex.isLocked()).isFalse();
    }

    @Test
    void aWaiterThatIsChosenAndThenDroppedPassesOnItsTurn() throws Exception {
        Permit held = now(mutex.lock());
        var chosen = waiting(mutex.lock());
        var next = waiting(mutex.lock());
        held.close();
        chosen.drop();
        next.resume();
        assertThat(mutex.isLocked()).isTrue();
    }

    @Test
    void aWaiterIsOvertakenOnlySoOften() throws Exception {
        Permit held = now(mutex.lock());
        var patient = waiting(mutex.lock());
        int overtakes = -1;
        for (; held != null; held = mutex.tryLock()) {
            held.close();
            overtakes++;
        }
        assertThat(overtakes).isEqualTo(Line.MAX_OVERTAKES);
        patient.resume();
    }

    @Test
    void aWaiterThatCameInVainIsNext() throws Exception {
        Permit held = now(mutex.lock());
        var patient = waiting(mutex.lock());
        held.close();
        Permit overtaker = now(mutex.lock());
        patient.assertWaits();

        overtaker.close();
        assertThat(mutex.tryLock()).isNull();
        patient.resume();
    }

    @Test
    void aPermitIsReleasedOnce() throws Exception {
        Permit stale = now(mutex.lock());
        stale.close();
        now(mutex.lock());
        stale.close();
        assertThat(mutex.isLocked()).isTrue();
    }

    @Test
    void aPermitThatNobodyWillReceiveIsReleased() {
        Future<Permit> failing = _ -> {
            throw new IOException();
        };
        assertThatThrownBy(() -> now(Async.all(List.of(mutex.lock(), failing)))).isInstanceOf(IOException.class);
        assertThat(mutex.isLocked()).isFalse();
    }

    @Test
    void aLargeRequestHoldsBackSmallOnesUntilItIsDropped() throws Exception {
        var semaphore = new Semaphore(3);
        now(semaphore.acquire());
        var large = waiting(semaphore.acquire(3));
        var small = List.of(waiting(semaphore.acquire()), waiting(semaphore.acquire()));
        assertThat(semaphore.tryAcquire()).isNull();
        assertThat(semaphore.available()).isEqualTo(2);

        large.drop();
        for (var waiter : small) {
            waiter.resume();
        }
        assertThat(semaphore.available()).isZero();
    }

    @Test
    void readersShareAndAWaitingWriterKeepsNewOnesOut() throws Exception {
        var lock = new ReadWriteLock();
        List<Permit> readers = List.of(now(lock.read()), lock.tryRead());
        assertThat(lock.tryWrite()).isNull();
        var writer = waiting(lock.write());
        var late = List.of(waiting(lock.read()), waiting(lock.read()));

        readers.forEach(Permit::close);
        Permit writing = writer.resume();
        late.getFirst().assertWaits();
        writing.close();
        for (var reader : late) {
            reader.resume();
        }
    }

    @Test
    void countsThatCanNeverBeMetAreRefusedAtTheCall() {
        var semaphore = new Semaphore(2);
        for (int permits : new int[] {0, -1}) {
            assertThatIllegalArgumentException().isThrownBy(() -> new Semaphore(permits));
        }
        for (int count : new int[] {0, -1, 3}) {
            assertThatIllegalArgumentException().isThrownBy(() -> new Probe<>(semaphore.acquire(count)));
            assertThatIllegalArgumentException().isThrownBy(() -> semaphore.tryAcquire(count));
        }
    }
}
