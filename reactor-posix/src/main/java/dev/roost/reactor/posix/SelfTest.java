package dev.roost.reactor.posix;

import static dev.roost.reactor.posix.Native.C;
import static dev.roost.reactor.posix.Native.check;

import java.io.IOException;

/**
 * Sends a byte each way through a socket pair, and expects the queue to report both ends. There are two so that one wait
 * has two events, which a wrong size for the event's struct would garble.
 */
final class SelfTest implements EventQueue.Sink {
    private static final long[] TOKENS = {0x0102_0304_0506_0708L, 0x1112_1314_1516_1718L};
    private static final int WAITS = 5;
    private static final long WAIT_NANOS = 200_000_000;

    private final boolean[] reported = new boolean[TOKENS.length];

    private SelfTest() {}

    static void run(EventQueue queue) throws IOException {
        try (var scratch = Scratch.borrow()) {
            NativeBlock pair = scratch.struct();
            check(C.socketpair(Abi.AF_UNIX.value, Abi.SOCK_STREAM.value, 0, pair.address()), "socketpair");
            int[] ends = {pair.bytes().getInt(0), pair.bytes().getInt(Integer.BYTES)};
            try {
                for (int i = 0; i < ends.length; i++) {
                    Descriptors.configure(ends[i]);
                    queue.add(ends[i], TOKENS[i]);
                    check((int) C.send(ends[i], pair.address(), 1, Abi.MSG_NOSIGNAL.value), "send");
                }
                queue.signal();
                new SelfTest().expectBoth(queue);
                check((int) C.recv(ends[0], pair.address(), 1, 0), "recv");
                if (C.recv(ends[0], pair.address(), 1, 0) >= 0 || Native.errno() != Abi.EAGAIN.value) {
                    throw new IOException("its self-test did not get EAGAIN from an empty socket");
                }
            } finally {
                for (int end : ends) {
                    queue.remove(end);
                    Native.close(end);
                }
            }
        }
    }

    private void expectBoth(EventQueue queue) throws IOException {
        for (int i = 0; i < WAITS; i++) {
            queue.await(WAIT_NANOS, this);
            if (reported[0] && reported[1]) {
                return;
            }
        }
        throw new IOException("its self-test got no event for a readable socket");
    }

    @Override
    public void deliver(long token, int flags, int errno) {
        for (int i = 0; i < TOKENS.length; i++) {
            reported[i] |= token == TOKENS[i] && (flags & EventQueue.READABLE) != 0;
        }
    }
}
