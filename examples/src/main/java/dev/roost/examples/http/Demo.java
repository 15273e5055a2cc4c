package dev.roost.examples.http;

import static java.time.Duration.ofSeconds;

import dev.roost.executor.Roost;
import dev.roost.io.TcpListener;
import dev.roost.scope.Scope;
import dev.roost.sync.Stages;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;

/** Starts the {@link Shop}, asks it for three pages with the JDK's client, and prints what happened to each task. */
public final class Demo {
    private Demo() {}

    public static void main(String[] args) throws Exception {
        try (var listener = TcpListener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
                var scope = Scope.open();
                var client = HttpClient.newHttpClient()) {
            scope.fork(new Shop(ofSeconds(1)).serve(listener));
            System.out.println("Reactor: " + Roost.current().reactorName());
            for (String path : List.of("/page", "/page/failing", "/page/slow")) {
                URI uri =
                        URI.create("http://127.0.0.1:" + listener.localAddress().getPort() + path);
                var request = HttpRequest.newBuilder(uri).build();
                var response = Stages.owned(() -> client.sendAsync(request, HttpResponse.BodyHandlers.ofString()))
                        .await();
                System.out.println("\nGET " + path + " -> " + response.statusCode());
                System.out.print(response.body().indent(2));
            }
        } // closing the scope cancels the server, and waits for it
    }
}
