package dev.roost.executor.scheduler;

import dev.roost.executor.spi.RawDatagramSocket;
import dev.roost.executor.spi.RawListener;
import dev.roost.executor.spi.RawStream;
import dev.roost.executor.spi.Reactor;
import dev.roost.executor.spi.SocketEvents;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.SocketOption;
import java.util.Map;

/** A reactor with no sockets, in which a worker sleeps until it is woken. The checker lets a real park return early. */
final class Bed implements Reactor {
    private volatile boolean woken;

    @Override
    public RawListener listen(
            SocketAddress local, int backlog, Map<SocketOption<?>, Object> options, SocketEvents events) {
        throw new UnsupportedOperationException();
    }

    @Override
    public RawStream connect(SocketAddress remote, Map<SocketOption<?>, Object> options, SocketEvents events) {
        throw new UnsupportedOperationException();
    }

    @Override
    public RawDatagramSocket bindDatagram(
            InetSocketAddress local,
            InetSocketAddress peer,
            Map<SocketOption<?>, Object> options,
            SocketEvents events) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void poll(long timeoutNanos) {
        while (timeoutNanos > 0 && !woken) {
            Thread.onSpinWait();
        }
    }

    @Override
    public void wakeUp() {
        woken = true;
    }

    @Override
    public int socketCount() {
        return 0;
    }

    @Override
    public void close() {}
}
