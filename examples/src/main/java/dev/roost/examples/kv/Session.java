package dev.roost.examples.kv;

import static dev.roost.executor.Async.async;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.roost.executor.Future;
import dev.roost.io.BufferedStream;
import dev.roost.io.LimitExceededException;
import dev.roost.scope.Scope;
import dev.roost.sync.Channel;
import dev.roost.sync.Permit;
import dev.roost.sync.Semaphore;
import java.net.ProtocolException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One client. One task runs its commands, and another writes what those and publishers put in its outbox. */
final class Session {
    private static final int MAX_UNSENT_BYTES = 4 << 20;
    private static final int REPLY_BYTES = 128;
    private static final int MAX_CHANNELS = 64;

    private record Reply(String text, Permit room) {}

    private final BufferedStream client;
    private final Store store;
    private final Topics topics;
    private final Semaphore room = new Semaphore(MAX_UNSENT_BYTES);
    private final Channel<Reply> outbox = Channel.unbounded(); // bounded by the room
    private final Set<String> channels = new HashSet<>();

    Session(BufferedStream client, Store store, Topics topics) {
        this.client = client;
        this.store = store;
        this.topics = topics;
    }

    Future<@Nullable Void> run() {
        return async(() -> {
            try (var scope = Scope.open()) {
                scope.fork(writeReplies());
                try {
                    for (List<String> words; (words = Resp.readCommand(client).await()) != null; ) {
                        if (!words.isEmpty()) reply(execute(words)).await();
                    }
                } catch (ProtocolException | LimitExceededException bad) {
                    reply(Resp.error("Protocol error: " + bad.getMessage())).await();
                } finally {
                    channels.forEach(channel -> topics.unsubscribe(channel, this));
                    outbox.close();
                }
                scope.join().await();
            }
        });
    }

    /** A subscriber that has fallen too far behind is cut off, so that it holds up no publisher. */
    void push(String message) {
        Permit taken = room.tryAcquire(REPLY_BYTES + message.length());
        if (taken == null || !outbox.trySend(new Reply(message, taken))) client.closeNow();
    }

    private Future<Boolean> reply(String text) {
        return room.acquire(REPLY_BYTES + text.length()).map(taken -> outbox.trySend(new Reply(text, taken)));
    }

    /** Flushes only when the outbox is empty, so pipelined commands share their packets. */
    private Future<@Nullable Void> writeReplies() {
        return async(() -> {
            for (Reply reply; (reply = outbox.receiveOrNull().await()) != null; ) {
                client.writeAll(ISO_8859_1.encode(reply.text)).await();
                reply.room.close();
                if (outbox.size() == 0) client.flush().await();
            }
        });
    }

    private String execute(List<String> words) {
        String name = words.getFirst().toUpperCase(Locale.ROOT);
        List<String> args = words.subList(1, words.size());
        int count = args.size();
        return switch (name) {
            case "PING" -> count == 0 ? "+PONG\r\n" : count == 1 ? Resp.string(args.getFirst()) : misuse(name);
            case "ECHO" -> count == 1 ? Resp.string(args.getFirst()) : misuse(name);
            case "GET" -> count == 1 ? Resp.string(store.get(args.getFirst())) : misuse(name);
            case "SET" -> count == 2 || count == 4 ? set(args) : misuse(name);
            case "DEL" ->
                count > 0 ? Resp.number(args.stream().filter(store::delete).count()) : misuse(name);
            case "PUBLISH" -> count == 2 ? Resp.number(topics.publish(args.get(0), args.get(1))) : misuse(name);
            case "SUBSCRIBE" -> count > 0 ? subscribe(args) : misuse(name);
            default -> Resp.error("unknown command '" + name + "'");
        };
    }

    private String set(List<String> args) {
        long life = Long.MAX_VALUE;
        if (args.size() == 4) {
            String unit = args.get(2).toUpperCase(Locale.ROOT);
            if (!unit.matches("[EP]X") || !args.get(3).matches("[1-9]\\d{0,17}")) {
                return Resp.error("expected EX seconds or PX milliseconds, above zero");
            }
            life = (unit.equals("EX") ? TimeUnit.SECONDS : TimeUnit.MILLISECONDS).toNanos(Long.parseLong(args.get(3)));
        }
        return store.set(args.get(0), args.get(1), life) ? Resp.OK : Resp.error("the store is full: delete some keys");
    }

    private String subscribe(List<String> names) {
        for (String channel : names) {
            if (channels.size() == MAX_CHANNELS && !channels.contains(channel)) {
                return Resp.error("at most " + MAX_CHANNELS + " subscriptions");
            }
            channels.add(channel);
            topics.subscribe(channel, this, Resp.push("subscribe", channel, Resp.number(channels.size())));
        }
        return ""; // the confirmations are in the outbox already
    }

    private static String misuse(String name) {
        return Resp.error("wrong number of arguments for '" + name + "'");
    }
}
