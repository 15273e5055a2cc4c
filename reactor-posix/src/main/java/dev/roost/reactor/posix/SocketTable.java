package dev.roost.reactor.posix;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Finds a socket from the token in its event, with no lock. A token is a serial number above a slot's index, so an
 * event that outlives its socket does not reach the slot's next one. The reactor's lock guards all changes.
 */
final class SocketTable {
    private static final int FIRST_CAPACITY = 64;

    private volatile AtomicReferenceArray<@Nullable PosixSocket> slots = new AtomicReferenceArray<>(FIRST_CAPACITY);
    private volatile int size;
    private int[] vacated = new int[FIRST_CAPACITY]; // a stack of the slots below size + vacancies that are free
    private int vacancies;
    private int serial;

    /** Gives {@code socket} a slot and its token. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // one writer at a time
    void add(PosixSocket socket) {
        int slot = vacancies > 0 ? vacated[--vacancies] : size;
        if (slot == slots.length()) {
            grow();
        }
        serial = serial == Integer.MAX_VALUE ? 1 : serial + 1;
        socket.token = (long) serial << Integer.SIZE | slot;
        slots.set(slot, socket);
        size++;
    }

    private void grow() {
        var larger = new AtomicReferenceArray<@Nullable PosixSocket>(slots.length() * 2);
        for (int i = 0; i < slots.length(); i++) {
            larger.setPlain(i, slots.get(i));
        }
        vacated = Arrays.copyOf(vacated, larger.length());
        slots = larger;
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // one writer at a time
    void remove(PosixSocket socket) {
        int slot = (int) socket.token;
        slots.set(slot, null);
        vacated[vacancies++] = slot;
        size--;
    }

    @Nullable
    PosixSocket find(long token) {
        PosixSocket socket = slots.get((int) token);
        return socket != null && socket.token == token ? socket : null;
    }

    int size() {
        return size;
    }

    List<PosixSocket> all() {
        List<PosixSocket> all = new ArrayList<>();
        for (int i = 0; i < slots.length(); i++) {
            PosixSocket socket = slots.get(i);
            if (socket != null) {
                all.add(socket);
            }
        }
        return all;
    }
}
