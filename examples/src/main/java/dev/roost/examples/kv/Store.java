package dev.roost.examples.kv;

import dev.roost.executor.Roost;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The keys and values, up to a total size. Nothing awaits in here, so a plain monitor guards them. */
final class Store {
    private static final long MAX_BYTES = 256 << 20;
    private static final int ENTRY_BYTES = 128;

    private record Entry(String value, long written, long lifeNanos) {
        boolean isLive(long now) {
            return now - written < lifeNanos;
        }
    }

    private final Map<String, Entry> entries = new HashMap<>();
    private long bytes;

    synchronized @Nullable String get(String key) {
        Entry entry = entries.get(key);
        return entry != null && entry.isLive(now()) ? entry.value : null;
    }

    /** Returns false, with nothing changed, if there is no room. */
    synchronized boolean set(String key, String value, long lifeNanos) {
        var entry = new Entry(value, now(), lifeNanos);
        long after = bytes + size(key, entry) - size(key, entries.get(key));
        if (after > MAX_BYTES) return false;
        entries.put(key, entry);
        bytes = after;
        return true;
    }

    synchronized boolean delete(String key) {
        Entry entry = entries.remove(key);
        bytes -= size(key, entry);
        return entry != null && entry.isLive(now());
    }

    /** Frees the room of expired entries. */
    synchronized void sweep() {
        long now = now();
        entries.entrySet().stream()
                .filter(entry -> !entry.getValue().isLive(now))
                .map(Map.Entry::getKey)
                .toList()
                .forEach(this::delete);
    }

    private static long size(String key, @Nullable Entry entry) {
        return entry == null ? 0 : ENTRY_BYTES + key.length() + entry.value.length();
    }

    private static long now() {
        return Roost.current().nanoTime();
    }
}
