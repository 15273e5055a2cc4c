package dev.roost.examples.kv;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Who has subscribed to which channel. */
final class Topics {
    private final Map<String, Set<Session>> subscribers = new HashMap<>();

    /** The session gets {@code confirmation} before any message, and misses none that is published after it. */
    synchronized void subscribe(String channel, Session session, String confirmation) {
        session.push(confirmation);
        subscribers.computeIfAbsent(channel, _ -> new HashSet<>()).add(session);
    }

    synchronized void unsubscribe(String channel, Session session) {
        subscribers.computeIfPresent(channel, (_, all) -> all.remove(session) && all.isEmpty() ? null : all);
    }

    /** Returns the number of subscribers. They all get messages in one order. */
    synchronized int publish(String channel, String message) {
        String push = Resp.push("message", channel, Resp.string(message));
        Set<Session> all = subscribers.getOrDefault(channel, Set.of());
        all.forEach(session -> session.push(push));
        return all.size();
    }
}
