package dev.roost.io;

import static java.util.Objects.requireNonNull;

import dev.roost.executor.Async;
import dev.roost.executor.Cancelled;
import dev.roost.executor.Context;
import dev.roost.executor.Description;
import dev.roost.executor.Failures;
import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import dev.roost.executor.Region;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Looks a name up and races its addresses with staggered starts, as in RFC 8305 (Happy Eyeballs). */
final class ConnectByName implements Future<TcpStream> {
    private static final Duration STAGGER = Duration.ofMillis(250);

    /** A future under way: an attempt to connect, or the pause before the next. */
    private record Arm(Region region, Future<?> future) {}

    private final int port;
    private final SocketOptions options;
    private final Future<List<InetAddress>> lookup;
    private final Queue<InetAddress> untried = new ArrayDeque<>();
    private final List<Arm> arms = new ArrayList<>();
    private @Nullable Arm pause;
    private @Nullable TcpStream winner;
    private @Nullable Throwable failure;

    ConnectByName(InetSocketAddress address, SocketOptions options) {
        if (address.getHostString().isBlank()) { // the JDK would take that to mean this host
            throw new IllegalArgumentException("The host is empty. Give a name or an IP address.");
        }
        options.valuesFor(Transport.TCP);
        this.port = address.getPort();
        this.options = options;
        this.lookup = NameLookup.addressesOf(address.getHostString());
    }

    @Override
    public void describe(Description description) {
        description.line("connecting by name");
    }

    @Override
    public Poll<TcpStream> poll(Context cx) throws Exception {
        if (arms.isEmpty()) { // also after the end, when the look-up refuses a second await
            if (!(lookup.poll(cx) instanceof Poll.Ready<List<InetAddress>>(var addresses))) {
                return Poll.pending();
            }
            untried.addAll(alternating(addresses));
            startNext(cx);
        }
        for (int i = 0; i < arms.size(); ) {
            Arm arm = arms.get(i);
            if (!hasEnded(arm)) {
                i++;
            } else if (arms.remove(i).equals(pause) && winner == null) {
                startNext(cx);
            }
        }
        if (!arms.isEmpty()) {
            return cx.cleaningUp();
        }
        if (winner != null) {
            return Poll.ready(winner);
        }
        cx.throwIfCancelled();
        throw Failures.rethrow(requireNonNull(failure));
    }

    private void startNext(Context cx) {
        if (!cx.isCancelled()) {
            arms.add(new Arm(cx.child(), TcpStream.connect(new InetSocketAddress(untried.remove(), port), options)));
            if (!untried.isEmpty()) {
                pause = new Arm(cx.child(), Async.sleep(STAGGER));
                arms.add(pause);
            }
        }
    }

    private boolean hasEnded(Arm arm) {
        try {
            if (!(arm.region().poll(arm.future()) instanceof Poll.Ready<?>(var value))) {
                return false;
            }
            if (value instanceof TcpStream stream) {
                connected(stream);
            }
        } catch (Cancelled _) {
            // It lost, or the pause was cut short.
        } catch (Throwable thrown) {
            failure = Failures.combine(failure, thrown);
            if (pause != null) {
                pause.region().cancel(); // the next address need not wait
            }
        }
        return true;
    }

    private void connected(TcpStream stream) {
        if (winner != null) {
            stream.close();
            return;
        }
        winner = stream;
        for (Arm arm : arms) {
            arm.region().cancel();
        }
    }

    /** Keeps the resolver's order within each family, and alternates between them, starting as it did. */
    private static List<InetAddress> alternating(List<InetAddress> addresses) {
        Queue<InetAddress> preferred = new ArrayDeque<>();
        Queue<InetAddress> other = new ArrayDeque<>();
        for (InetAddress address : addresses) {
            (address.getClass() == addresses.getFirst().getClass() ? preferred : other).add(address);
        }
        List<InetAddress> order = new ArrayList<>();
        while (order.size() < addresses.size()) {
            for (Queue<InetAddress> family : List.of(preferred, other)) {
                if (!family.isEmpty()) {
                    order.add(family.remove());
                }
            }
        }
        return order;
    }
}
