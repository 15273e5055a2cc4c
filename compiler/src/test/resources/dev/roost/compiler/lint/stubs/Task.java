package dev.roost.scope;

import dev.roost.executor.Future;

public interface Task<T> extends Future<T> {
    void cancel();
    Future<T> watch();
}
