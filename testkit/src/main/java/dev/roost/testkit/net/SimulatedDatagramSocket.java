package dev.roost.testkit.net;

import dev.roost.executor.spi.RawDatagramSocket;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.PortUnreachableException;
import java.net.SocketException;
import java.net.SocketOption;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A UDP socket. */
final class SimulatedDatagramSocket extends SimulatedSocket implements RawDatagramSocket {
    private static final int LARGEST = 65_507;

    /** Datagrams that find this many unread are dropped. */
    private static final int INBOX_LIMIT = 256;

    private final InetSocketAddress address;
    private final @Nullable InetSocketAddress peer;
    private final Queue<Map.Entry<InetSocketAddress, byte[]>> inbox = new ArrayDeque<>();
    private boolean refused;

    SimulatedDatagramSocket(
            Fabric fabric,
            InetSocketAddress local,
            @Nullable InetSocketAddress peer,
            Map<SocketOption<?>, Object> options) {
        super(fabric, local, options);
        this.address = local;
        this.peer = peer;
    }

    @Override
    public boolean send(ByteBuffer source, InetSocketAddress target) throws IOException {
        synchronized (fabric) {
            checkUsable();
            if (source.remaining() > LARGEST) {
                throw new SocketException("Message too long");
            }
            byte[] bytes = new byte[source.remaining()];
            source.get(bytes);
            InetSocketAddress sender = SimulatedReactor.source(address, target);
            var route = new Route(sender, target);
            fabric.sendDatagram(route, () -> arrive(route, sender, bytes));
            return true;
        }
    }

    private void arrive(Route route, InetSocketAddress sender, byte[] bytes) {
        List<SimulatedDatagramSocket> bound = fabric.datagramSockets.at(route);
        for (SimulatedDatagramSocket receiver : bound) {
            if (receiver.peer == null || receiver.peer.equals(sender)) {
                if (receiver.inbox.size() < INBOX_LIMIT) {
                    receiver.inbox.add(Map.entry(sender, bytes));
                    receiver.signal();
                }
                return;
            }
        }
        if (peer != null) {
            fabric.sendDatagram(route.reversed(), () -> {
                refused = true;
                signal();
            });
        }
    }

    @Override
    public @Nullable InetSocketAddress receive(ByteBuffer target) throws IOException {
        synchronized (fabric) {
            checkUsable();
            Map.Entry<InetSocketAddress, byte[]> datagram = inbox.poll();
            if (datagram == null) {
                return null;
            }
            target.put(datagram.getValue());
            return datagram.getKey();
        }
    }

    private void checkUsable() throws IOException {
        checkOpen();
        if (refused) {
            refused = false;
            throw new PortUnreachableException();
        }
    }

    @Override
    String describe() {
        return "a UDP socket on " + local;
    }

    @Override
    void leave() {
        fabric.datagramSockets.remove(this);
        inbox.clear();
    }
}
