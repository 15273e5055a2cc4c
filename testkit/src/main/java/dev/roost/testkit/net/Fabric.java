package dev.roost.testkit.net;

import dev.roost.executor.Resource;
import dev.roost.executor.spi.Reactor;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.random.RandomGenerator;

/** The packets that are under way between the sockets, and the faults that they meet. */
public final class Fabric {
    private static final int TINY_PORTION = 4;

    private record Packet(long arrival, long serial, Route route, boolean reliable, Runnable effect) {}

    final Set<SimulatedSocket> sockets = new LinkedHashSet<>();
    final Ports<SimulatedListener> listeners = new Ports<>();
    final Ports<SimulatedDatagramSocket> datagramSockets = new Ports<>();

    private final LongSupplier clock;
    private final RandomGenerator random;
    private final PriorityQueue<Packet> underWay =
            new PriorityQueue<>(Comparator.comparingLong(Packet::arrival).thenComparingLong(Packet::serial));
    private final List<Packet> stalled = new ArrayList<>();
    private final List<Partition> partitions = new ArrayList<>();
    private long serials;
    private long leastDelay = Duration.ofNanos(50_000).toNanos();
    private long mostDelay = Duration.ofMillis(2).toNanos();
    private double datagramLoss;

    /** Creates a network that takes its time, in nanoseconds, from {@code clock}. */
    public Fabric(LongSupplier clock, RandomGenerator random) {
        this.clock = clock;
        this.random = random;
    }

    /** Opens a reactor on this network. */
    public Reactor newReactor() {
        return new SimulatedReactor(this);
    }

    /** Returns when the next packet arrives, or {@link Long#MAX_VALUE}. */
    public synchronized long nextArrival() {
        Packet next = underWay.peek();
        return next == null ? Long.MAX_VALUE : next.arrival();
    }

    /** Describes each open socket. */
    public synchronized List<String> describeSockets() {
        return sockets.stream().map(SimulatedSocket::describe).toList();
    }

    /** Sets the range of delays, in nanoseconds. */
    public synchronized void delay(long least, long most) {
        leastDelay = least;
        mostDelay = most;
    }

    /** Sets the share of datagrams that are lost. */
    public synchronized void loseDatagrams(double share) {
        datagramLoss = share;
    }

    /** Stops the packets to and from {@code endpoint} until the result is closed. */
    public synchronized Resource partition(InetSocketAddress endpoint) {
        var partition = new Partition(endpoint);
        partitions.add(partition);
        return partition;
    }

    /** Resets the streams to and from {@code endpoint}. */
    public synchronized void reset(InetSocketAddress endpoint) {
        for (SimulatedSocket socket : List.copyOf(sockets)) {
            if (socket instanceof SimulatedStream stream && stream.route.touches(endpoint)) {
                stream.resetBothEnds();
            }
        }
    }

    long now() {
        return clock.getAsLong();
    }

    /** Sends a packet that is never lost and arrives no sooner than {@code earliest}. Returns when it arrives. */
    long sendReliably(Route route, long earliest, Runnable effect) {
        long arrival = Math.max(earliest, nextDelayEnd());
        enqueue(new Packet(arrival, serials++, route, true, effect));
        return arrival;
    }

    /** Sends a packet that may be lost or overtaken. */
    void sendDatagram(Route route, Runnable effect) {
        if (random.nextDouble() >= datagramLoss && !isCut(route)) {
            enqueue(new Packet(nextDelayEnd(), serials++, route, false, effect));
        }
    }

    /** Returns how many of {@code size} bytes one call moves: often all, and often only a few. */
    int portion(int size) {
        return switch (random.nextInt(4)) {
            case 0 -> 1 + random.nextInt(Math.min(size, TINY_PORTION));
            case 1 -> 1 + random.nextInt(size);
            default -> size;
        };
    }

    /** Delivers the packets that are due, and tells whether there were any. */
    boolean deliver() {
        boolean any = false;
        for (long now = now(); nextArrival() <= now; any = true) {
            Packet packet = underWay.remove();
            if (!isCut(packet.route())) {
                packet.effect().run();
            } else if (packet.reliable()) {
                stalled.add(packet);
            }
        }
        return any;
    }

    private long nextDelayEnd() {
        return now() + random.nextLong(leastDelay, mostDelay + 1);
    }

    private void enqueue(Packet packet) {
        underWay.add(packet);
        notifyAll();
    }

    private boolean isCut(Route route) {
        return partitions.stream().anyMatch(partition -> route.touches(partition.endpoint));
    }

    private final class Partition implements Resource {
        private final InetSocketAddress endpoint;

        Partition(InetSocketAddress endpoint) {
            this.endpoint = endpoint;
        }

        /** Stalled packets keep their times, which are past, so they arrive first and in their order. */
        @Override
        public void close() {
            synchronized (Fabric.this) {
                partitions.remove(this);
                stalled.forEach(Fabric.this::enqueue);
                stalled.clear();
            }
        }
    }
}
