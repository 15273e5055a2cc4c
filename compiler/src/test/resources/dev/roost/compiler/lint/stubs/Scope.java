package dev.roost.scope;

import dev.roost.executor.*;
import java.util.function.Consumer;

/** The shape of the scope module, which is built after this one. */
public interface Scope extends AsyncCloseable {
    static Scope open() { throw new UnsupportedOperationException(); }
    static Scope supervised(Consumer<Throwable> handler) { throw new UnsupportedOperationException(); }
    <T> Task<T> fork(Future<T> future);
    <T> Task<T> fork(Block<T> block);
    Task<Void> fork(VoidBlock block);
    Future<Void> join();
    void cancel();
}
