package dev.roost.reactor.epoll;

/** The C functions behind the queue. Not for applications: it is public so that JNR-FFI can implement it. */
public interface EpollCalls {
    /** Calls {@code epoll_create1(2)}. */
    int epoll_create1(int flags);

    /** Calls {@code epoll_ctl(2)}. */
    int epoll_ctl(int epoll, int operation, int fd, long event);

    /** Calls {@code epoll_wait(2)}. */
    int epoll_wait(int epoll, long events, int capacity, int timeoutMillis);

    /** Calls {@code eventfd(2)}. */
    int eventfd(int initial, int flags);

    /** Calls {@code eventfd_write(3)}. */
    int eventfd_write(int fd, long value);
}
