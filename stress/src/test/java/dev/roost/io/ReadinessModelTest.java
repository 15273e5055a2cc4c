package dev.roost.io;

import static dev.roost.stress.Model.check;
import static dev.roost.stress.Model.race;
import static dev.roost.stress.Model.require;

import dev.roost.stress.Flag;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class ReadinessModelTest {
    @Test
    void aReadEitherFindsTheBytesOrIsWokenToTryAgain() {
        readAsBytesArrive(true);
        readAsBytesArrive(false);
    }

    private static void readAsBytesArrive(boolean drainedBefore) {
        check(() -> {
            var socket = new Socket(Readiness.Pair.exclusive());
            if (drainedBefore) {
                socket.events.input().take();
            }
            var reader = new Reader(socket);
            race(reader::start, socket::arrive);
            require(reader.done || (reader.waker.isSet() && reader.attempt()), "the bytes are read");
        });
    }

    @Test
    void anAcceptThatIsDroppedPassesItsTurnOn() {
        check(() -> {
            var socket = new Socket(Readiness.Pair.shared());
            var dropped = new Reader(socket);
            var next = new Reader(socket);
            dropped.start();
            next.start();
            race(() -> socket.events.input().leave(dropped.waker), socket::arrive);
            require(next.waker.isSet() && next.attempt(), "the next in line accepts");
        });
    }

    private record Socket(Readiness.Pair events, AtomicBoolean data) {
        Socket(Readiness.Pair events) {
            this(events, new AtomicBoolean());
        }

        void arrive() {
            data.set(true);
            events.readable();
        }
    }

    /** Takes the steps of a SocketOperation, which needs a runtime to be polled in. */
    private static final class Reader {
        final Flag waker = new Flag();
        final Socket socket;
        boolean done;

        Reader(Socket socket) {
            this.socket = socket;
        }

        void start() {
            socket.events.input().join(waker);
            done = attempt();
        }

        boolean attempt() {
            return socket.events.input().take() && socket.data.getAndSet(false);
        }
    }
}
