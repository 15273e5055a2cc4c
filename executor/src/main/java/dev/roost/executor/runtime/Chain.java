package dev.roost.executor.runtime;

import dev.roost.executor.Description;
import dev.roost.executor.Future;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The futures that await one another, from a given one to a leaf or to one that drives several. */
final class Chain implements Description {
    /** Longer than any real chain. It stops a description that leads back to itself. */
    private static final int MAX_LENGTH = 100_000;

    private static final ClassValue<String> NAMES = new ClassValue<>() {
        @Override
        protected String computeValue(Class<?> type) {
            return nameOf(type);
        }
    };

    final List<String> lines = new ArrayList<>();
    final List<Future<?>> arms = new ArrayList<>(); // what the last future drives

    /** Follows the chain from {@code first}, and returns its last future. */
    @Nullable
    Future<?> follow(@Nullable Future<?> first) {
        Future<?> future = first;
        for (int length = 0; future != null && length < MAX_LENGTH; length++) {
            describe(future);
            if (arms.size() != 1) {
                break;
            }
            future = arms.removeFirst();
        }
        return future;
    }

    private void describe(Future<?> future) {
        int before = lines.size();
        try {
            future.describe(this);
        } catch (RuntimeException e) {
            lines.add(NAMES.get(future.getClass()) + " (describe threw "
                    + e.getClass().getName() + ")");
        }
        if (lines.size() == before && arms.isEmpty()) {
            lines.add(NAMES.get(future.getClass()));
        }
    }

    @Override
    public Description line(String text) {
        lines.add(String.valueOf(text));
        return this;
    }

    @Override
    public Description awaits(@Nullable Future<?> inner) {
        if (inner != null) {
            arms.add(inner);
        }
        return this;
    }

    /** Names a future that does not describe itself: by its class, or else by the code that made it. */
    private static String nameOf(Class<?> type) {
        if (type.isHidden()) {
            return "a lambda in " + withoutPackage(type.getNestHost());
        }
        Method maker = type.isAnonymousClass() ? type.getEnclosingMethod() : null;
        return maker != null ? withoutPackage(maker.getDeclaringClass()) + "." + maker.getName() : withoutPackage(type);
    }

    private static String withoutPackage(Class<?> type) {
        return type.getName().substring(type.getName().lastIndexOf('.') + 1);
    }
}
