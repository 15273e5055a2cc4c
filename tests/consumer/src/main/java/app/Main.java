package app;

import static dev.roost.executor.Async.async;

import dev.roost.executor.Roost;
import dev.roost.io.BufferedStream;
import dev.roost.io.ByteStreams;
import dev.roost.io.TcpListener;
import dev.roost.io.TcpStream;
import dev.roost.scope.Scope;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/** Echoes a line over loopback, and prints it with the reactor's name. */
public class Main {
    public static void main(String[] args) throws Exception {
        String echo = async(() -> {
                    try (var listener = TcpListener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
                            var scope = Scope.open();
                            var server = new BufferedStream(TcpStream.connect(listener.localAddress()).await())) {
                        scope.fork(listener.serve(client -> ByteStreams.copy(client, client).await()));
                        server.writeString("hello\n").await();
                        server.flush().await();
                        return server.readLine().await();
                    }
                })
                .await();
        System.out.println(echo + " from " + Roost.current().reactorName());
    }
}
