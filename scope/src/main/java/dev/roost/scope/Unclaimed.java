package dev.roost.scope;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** The finished tasks of a scope whose values need releasing and have not been received. Safe from any thread. */
final class Unclaimed {
    private final Set<ChildTask<?>> tasks = new LinkedHashSet<>();

    synchronized void add(ChildTask<?> task) {
        tasks.add(task);
    }

    synchronized void remove(ChildTask<?> task) {
        tasks.remove(task);
    }

    /** Releases the resources, and gives {@code onFailure} whatever that throws. */
    void discardAll(Consumer<Throwable> onFailure) {
        List<ChildTask<?>> left;
        synchronized (this) {
            left = List.copyOf(tasks);
            tasks.clear();
        }
        for (ChildTask<?> task : left) {
            try {
                task.discardValue();
            } catch (Throwable failure) {
                onFailure.accept(failure);
            }
        }
    }
}
