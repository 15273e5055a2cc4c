package dev.roost.tests.random;

import dev.roost.sync.Channel;
import dev.roost.sync.Semaphore;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;

/** What the tasks of one program share, and the account of what they did with it. */
final class Ledger {
    static final int PERMITS = 2;

    final List<Channel<Integer>> channels = List.of(Channel.rendezvous(), Channel.bounded(1), Channel.bounded(3));
    final Semaphore permits = new Semaphore(PERMITS);
    final AtomicInteger permitHolders = new AtomicInteger();
    final AtomicInteger items = new AtomicInteger();
    final Queue<Integer> sent = new ConcurrentLinkedQueue<>();
    final Queue<Integer> received = new ConcurrentLinkedQueue<>();

    private final Queue<Planted> planted = new ConcurrentLinkedQueue<>();
    private final Queue<AtomicInteger> finallyBlocks = new ConcurrentLinkedQueue<>();
    private final Queue<String> violations = new ConcurrentLinkedQueue<>();

    Planted plant() {
        var failure = new Planted();
        planted.add(failure);
        return failure;
    }

    /** Returns the count of runs of one {@code finally} block, which must come to one. */
    AtomicInteger expectFinally() {
        var runs = new AtomicInteger();
        finallyBlocks.add(runs);
        return runs;
    }

    void check(boolean holds, String violation) {
        if (!holds) {
            violations.add(violation);
        }
    }

    /** Notes a failure that has reached a handler. */
    void observe(Throwable failure) {
        if (isSound(failure, Collections.newSetFromMap(new IdentityHashMap<>()))) {
            Planted.markSeen(failure);
        }
    }

    private boolean isSound(Throwable failure, Set<Throwable> path) {
        if (!path.add(failure)) {
            violations.add("a failure is suppressed on itself");
            return false;
        }
        if (!(failure instanceof Planted
                || failure instanceof TimeoutException
                || failure instanceof CancellationException)) {
            violations.add("unexpected " + failure + " at " + Arrays.toString(failure.getStackTrace()));
        }
        List<Throwable> suppressed = List.of(failure.getSuppressed());
        check(Set.copyOf(suppressed).size() == suppressed.size(), "a failure is suppressed twice");
        boolean sound = suppressed.stream().allMatch(other -> isSound(other, path));
        path.remove(failure);
        return sound;
    }

    /** Returns the invariants that were broken. Call once the program has ended. */
    List<String> audit() {
        List<Integer> accounted = new ArrayList<>(received);
        for (Channel<Integer> channel : channels) {
            for (Integer item = channel.tryReceive(); item != null; item = channel.tryReceive()) {
                accounted.add(item);
            }
        }
        Collections.sort(accounted);
        List<Integer> expected = sent.stream().sorted().toList();
        check(accounted.equals(expected), "sent " + expected + ", but received or kept " + accounted);
        check(permits.available() == PERMITS, "a permit was lost or made up");
        check(planted.stream().allMatch(failure -> failure.seen), "a failure was lost");
        check(finallyBlocks.stream().allMatch(runs -> runs.get() == 1), "a finally block did not run exactly once");
        return List.copyOf(violations);
    }
}
