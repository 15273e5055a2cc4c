package dev.roost.executor.scheduler;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.VarHandle;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * A growable double-ended queue of jobs, under its user's lock. Unlike {@link ArrayDeque} it gives memory back, and
 * it grows before it stores, so when memory runs out an add throws, or a move {@linkplain Job#dropped says so}.
 */
final class Ring {
    private static final int MIN_CAPACITY = 32;

    private @Nullable Object[] slots = new Object[MIN_CAPACITY];
    private int head; // positions, which wrap around; a slot's index is their low bits
    private int tail;
    private int limit; // tryAppend may fill positions before this one

    int size() {
        return tail - head;
    }

    void addFirst(Job job) {
        reserve(1);
        slots[--head & (slots.length - 1)] = job;
        limit = tail;
    }

    void addLast(Job job) {
        reserve(1);
        slots[tail++ & (slots.length - 1)] = job;
        limit = head + slots.length;
    }

    /** Does what {@link #addLast} does, for a caller that has nobody to throw to. */
    void addLastOrDrop(Job job) {
        try {
            addLast(job);
        } catch (OutOfMemoryError _) {
            job.dropped();
        }
    }

    /**
     * Does what {@link #addLast} does without the lock, if that has left room. It is for a thread that is the only one to
     * add, while the others only remove from the front, with an acquire fence after they read the size.
     */
    boolean tryAppend(Job job) {
        int position = tail;
        if (position - limit >= 0) {
            return false;
        }
        slots[position & (slots.length - 1)] = job;
        VarHandle.storeStoreFence();
        tail = position + 1;
        return true;
    }

    /** Safe without the owner's lock, when it is only a hint. */
    @Nullable
    Object peekFirst() {
        @Nullable Object[] array = slots;
        return array[head & (array.length - 1)];
    }

    Job removeFirst() {
        return take(head++);
    }

    Job removeLast() {
        return take(--tail);
    }

    /** Removes the job at {@code index}, keeping the others in order. */
    Job remove(int index) {
        int mask = slots.length - 1;
        for (int i = head + index; i != head; i--) {
            Object job = slots[i & mask];
            slots[i & mask] = slots[(i - 1) & mask];
            slots[(i - 1) & mask] = job;
        }
        return removeFirst();
    }

    /** Moves the first {@code count} jobs to the end of {@code target}. */
    void moveFirst(int count, Ring target) {
        boolean room = target.tryReserve(count);
        for (int i = 0; i < count; i++) {
            if (room) {
                target.addLast(removeFirst());
            } else {
                removeFirst().dropped();
            }
        }
    }

    /** Moves the last {@code count} jobs to the front of {@code target}. */
    void moveLast(int count, Ring target) {
        boolean room = target.tryReserve(count);
        for (int i = 0; i < count; i++) {
            if (room) {
                target.addFirst(removeLast());
            } else {
                removeLast().dropped();
            }
        }
    }

    /** Lets go of the room that a burst needed. */
    void trim() {
        if (size() == 0 && slots.length > MIN_CAPACITY) {
            resize(MIN_CAPACITY);
        }
    }

    private Job take(int index) {
        int slot = index & (slots.length - 1);
        Job job = (Job) requireNonNull(slots[slot]);
        slots[slot] = null;
        return job;
    }

    private boolean tryReserve(int more) {
        try {
            reserve(more);
            return true;
        } catch (OutOfMemoryError _) {
            return false;
        }
    }

    private void reserve(int more) {
        if (size() + more > slots.length) {
            resize(Integer.highestOneBit(size() + more - 1) * 2);
        }
    }

    private void resize(int capacity) {
        @Nullable Object[] resized = new Object[capacity];
        int size = size();
        int first = head & (slots.length - 1);
        int straight = Math.min(size, slots.length - first);
        System.arraycopy(slots, first, resized, 0, straight);
        System.arraycopy(slots, 0, resized, straight, size - straight);
        slots = resized;
        head = 0;
        tail = size;
        limit = size;
    }
}
