package dev.roost.tests.core;

import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import dev.roost.executor.Waker;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Something that happens once. Its futures are hand-written, and have no code for cancellation. */
final class Gate {
    private final Set<Waker> wakers = ConcurrentHashMap.newKeySet();
    private volatile boolean open;

    void open() {
        open = true;
        wakers.forEach(Waker::wake);
    }

    boolean isOpen() {
        return open;
    }

    Future<Void> opened() {
        return cx -> {
            wakers.add(cx.waker());
            return open ? Poll.done() : Poll.pending();
        };
    }

    /** Returns {@code future}, opening this gate once it has had to wait. */
    <T> Future<T> openedByWaiting(Future<T> future) {
        return cx -> {
            Poll<T> poll = future.poll(cx);
            if (poll instanceof Poll.Pending) {
                open();
            }
            return poll;
        };
    }
}
