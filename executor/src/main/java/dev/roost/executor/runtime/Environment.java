package dev.roost.executor.runtime;

import org.jspecify.annotations.Nullable;

/**
 * What a task inherits: its task-locals, and a snapshot of thread-bound state. Immutable, and shared until it changes.
 *
 * @param bindings the innermost task-local binding
 * @param ambient the result of {@link Ambient#capture()}
 */
public record Environment(
        @Nullable Binding bindings, @Nullable Object ambient) {
    static final Environment EMPTY = new Environment(null, null);

    private record Binding(
            Object key, Object value, @Nullable Binding outer) {}

    /** Returns this with {@code key} bound to {@code value}. */
    public Environment with(Object key, Object value) {
        return new Environment(new Binding(key, value, without(bindings, key)), ambient);
    }

    /** Returns the value bound to {@code key}, if any. */
    @SuppressWarnings("ReferenceEquality")
    public @Nullable Object get(Object key) {
        for (Binding binding = bindings; binding != null; binding = binding.outer) {
            if (binding.key == key) {
                return binding.value;
            }
        }
        return null;
    }

    /** Returns this with the calling thread's present state. */
    Environment captured() {
        return withAmbient(Ambient.capture());
    }

    @SuppressWarnings("ReferenceEquality")
    Environment withAmbient(@Nullable Object state) {
        return state == ambient ? this : new Environment(bindings, state);
    }

    /** Drops a shadowed binding, so that a chain of tasks that each rebind a key holds one value, not all. */
    @SuppressWarnings("ReferenceEquality")
    private static @Nullable Binding without(@Nullable Binding binding, Object key) {
        if (binding == null) {
            return null;
        }
        if (binding.key == key) {
            return binding.outer;
        }
        Binding rest = without(binding.outer, key);
        return rest == binding.outer ? binding : new Binding(binding.key, binding.value, rest);
    }
}
