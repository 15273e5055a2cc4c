package dev.roost.reactor.nio;

import dev.roost.executor.spi.RawDatagramSocket;
import dev.roost.executor.spi.SocketEvents;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.UnsupportedAddressTypeException;
import org.jspecify.annotations.Nullable;

/** A datagram channel. */
final class NioDatagramSocket extends NioSocket<DatagramChannel> implements RawDatagramSocket {
    NioDatagramSocket(NioReactor reactor, DatagramChannel channel, SocketEvents events) {
        super(reactor, channel, events);
    }

    @Override
    public boolean send(ByteBuffer source, InetSocketAddress target) throws IOException {
        boolean empty = !source.hasRemaining();
        if (empty && channel.isConnected()) {
            throw new SocketException("The JDK silently drops an empty datagram on a connected channel, so the nio "
                    + "reactor cannot send one. Send it from a socket that is bound but not connected.");
        }
        try {
            // For an empty datagram the JDK gives 0 whether or not there was room. UDP is allowed to lose it.
            if (channel.send(source, target) > 0 || empty) {
                return true;
            }
        } catch (UnsupportedAddressTypeException e) {
            throw wrongFamily(e);
        } catch (IOException e) {
            throw typed(e);
        }
        await(SelectionKey.OP_WRITE);
        return false;
    }

    @Override
    public @Nullable InetSocketAddress receive(ByteBuffer target) throws IOException {
        var sender = (InetSocketAddress) channel.receive(target);
        if (sender == null) {
            await(SelectionKey.OP_READ);
        }
        return sender;
    }
}
