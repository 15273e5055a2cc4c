package dev.roost.executor;

/** A value, such as a permit or a socket, that is closed if the future that produced it has nobody to give it to. */
public interface Resource extends AutoCloseable {
    /** Releases it, without waiting and whether or not the caller is cancelled. Later calls do nothing. */
    @Override
    void close();
}
