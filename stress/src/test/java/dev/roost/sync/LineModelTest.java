package dev.roost.sync;

import static dev.roost.stress.Model.check;
import static dev.roost.stress.Model.race;
import static dev.roost.stress.Model.require;

import dev.roost.executor.Poll;
import dev.roost.stress.Flag;
import org.junit.jupiter.api.Test;

class LineModelTest {
    @Test
    void aWaiterThatWithdrawsAsItIsCalledPassesItsTurnOn() {
        check(() -> {
            var permits = new Permits(1);
            Permit held = permits.tryAcquire(1);
            var leaving = (Permits.Acquire) permits.acquire(1);
            var staying = (Permits.Acquire) permits.acquire(1);
            var woken = new Flag();
            Poll<?>[] first = new Poll<?>[1];
            leaving.tryComplete(new Flag());
            race(held::close, leaving::withdraw, () -> first[0] = staying.tryComplete(woken));
            require(
                    first[0] instanceof Poll.Ready
                            || (woken.isSet() && staying.tryComplete(woken) instanceof Poll.Ready),
                    "the waiter that stays gets the permit");
            require(permits.available() == 0, "there is one permit");
        });
    }

    @Test
    void onePermitHasOneHolder() {
        check(() -> {
            var permits = new Permits(1);
            Permit[] got = new Permit[2];
            race(() -> got[0] = permits.tryAcquire(1), () -> got[1] = permits.tryAcquire(1));
            require((got[0] == null) != (got[1] == null), "exactly one gets it");
        });
    }
}
