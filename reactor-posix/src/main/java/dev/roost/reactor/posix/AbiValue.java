package dev.roost.reactor.posix;

/** A row of an ABI table: a constant, size or offset. The build checks every row against each system's C headers. */
public interface AbiValue {
    /** Stands for the value on a system that does not have it. */
    int ABSENT = Integer.MAX_VALUE;

    /** Returns the C expression that has this value on {@code platform}. */
    String expression(Platform platform);

    /** Returns the value on {@code platform}, or {@link #ABSENT}. */
    int on(Platform platform);
}
