package dev.roost.reactor.kqueue;

/** The C functions behind the queue. Not for applications: it is public so that JNR-FFI can implement it. */
public interface KqueueCalls {
    /** Calls {@code kqueue(2)}. */
    int kqueue();

    /** Calls {@code kevent(2)}. */
    int kevent(int kqueue, long changes, int changeCount, long events, int capacity, long timeout);

    /** Calls {@code close(2)}. */
    int close(int kqueue);
}
