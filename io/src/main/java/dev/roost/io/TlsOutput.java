package dev.roost.io;

import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.race;
import static javax.net.ssl.SSLEngineResult.HandshakeStatus.NEED_WRAP;

import dev.roost.executor.Async;
import dev.roost.executor.Future;
import dev.roost.sync.Mutex;
import java.io.IOException;
import java.nio.ByteBuffer;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * The sending half of a TLS connection.
 *
 * <p>Records are numbered, so they must reach the transport whole and in the order of their making. They therefore wait
 * in a queue that outlives a dropped write. The reader makes records too, such as the answer to a key update, but must
 * never wait for the writer, or two peers with full buffers would deadlock. So the protocol's own records go to a second
 * queue, which the writer empties into the first before it makes any.
 */
final class TlsOutput {
    private static final ByteBuffer[] NOTHING = {ByteBuffer.allocate(0)};
    private static final int ONE_RECORD = 16_000; // surely; how near to 16 KiB a record gets depends on the cipher
    private static final int BATCH = 64 * 1024;
    private static final int CONTROL_LIMIT = 256 * 1024;

    private final SSLEngine engine;
    private final ByteStream transport;
    private final Direction writing = new Direction("write");
    private final Mutex sending = new Mutex();
    private final ByteQueue records = new ByteQueue(); // owned by the holder of `sending`
    private final ByteQueue control = new ByteQueue(); // guarded by this object's monitor, as is every wrap
    private volatile boolean holdsData; // `records` has application data whose loss nobody has been told of
    private volatile boolean wroteData;
    private volatile boolean sendUnfinished; // the last send was dropped, failed or is under way

    TlsOutput(SSLEngine engine, ByteStream transport) {
        this.engine = engine;
        this.transport = transport;
    }

    boolean holdsData() {
        return holdsData;
    }

    boolean wroteData() {
        return wroteData;
    }

    synchronized boolean isFlushed() {
        return control.isEmpty() && !sendUnfinished;
    }

    Future<Long> write(ByteBuffer[] sources) {
        return async(() -> {
            try (var _ = writing.enter();
                    var _ = sending.lock().await()) {
                if (!records.isEmpty()) {
                    send().await();
                }
                long count = encrypt(sources);
                send().await();
                return count;
            }
        });
    }

    Future<@Nullable Void> flush() {
        return async(() -> {
            try (var _ = sending.lock().await()) {
                do {
                    send().await();
                } while (takeControl());
            }
        });
    }

    /** Sends close_notify after everything else. */
    Future<@Nullable Void> finish() {
        return async(() -> {
            new Checkpoint().await();
            synchronized (this) {
                engine.closeOutbound();
                wrapControl();
            }
            flush().await();
        });
    }

    /** Finishes the transport's output, in turn with the reader, which may be flushing it. */
    Future<@Nullable Void> finishTransport() {
        return async(() -> {
            try (var _ = sending.lock().await()) {
                transport.finishOutput().await();
            }
        });
    }

    /** Sends the protocol's own records, if any wait and that takes no waiting. Otherwise the next write does. */
    Future<@Nullable Void> offerControl() {
        return async(() -> {
            if (!holdsData && !isFlushed()) {
                try {
                    race(flush(), Async.<@Nullable Void>ready(null)).await();
                } catch (IOException _) {
                    // The peer may have sent more before it left. A write will meet this failure for itself.
                }
            }
        });
    }

    /** Queues whatever the engine wants to say for itself. */
    synchronized void wrapControl() throws SSLException {
        while (engine.getHandshakeStatus() == NEED_WRAP) {
            if (control.size() > CONTROL_LIMIT) {
                throw new SSLException("The peer keeps asking for key updates without reading the answers");
            }
            if (wrap(NOTHING, control).bytesProduced() == 0) {
                break;
            }
        }
        control.trim();
    }

    private synchronized boolean takeControl() {
        boolean any = !control.isEmpty();
        records.add(control.data());
        control.trim();
        return any;
    }

    private synchronized long encrypt(ByteBuffer[] sources) throws IOException {
        takeControl();
        int length = (int) Math.min(Buffers.remaining(sources), BATCH);
        if (length > ONE_RECORD) {
            records.space(length + engine.getSession().getPacketBufferSize()); // so that it need not grow midway
        }
        long count = 0;
        while (count < length) {
            SSLEngineResult result = wrap(sources, records);
            if (result.bytesProduced() == 0) {
                throw StreamErrors.outputFinished();
            }
            count += result.bytesConsumed();
        }
        if (count > 0) {
            holdsData = true;
            wroteData = true;
        }
        return count;
    }

    private SSLEngineResult wrap(ByteBuffer[] sources, ByteQueue queue) throws SSLException {
        return engine.wrap(sources, queue.space(engine.getSession().getPacketBufferSize()));
    }

    private Future<@Nullable Void> send() {
        return async(() -> {
            try {
                sendUnfinished = true;
                records.drainTo(transport).await();
                transport.flush().await();
                sendUnfinished = false;
            } catch (IOException e) {
                holdsData = false;
                throw e;
            }
            holdsData = false;
        });
    }
}
