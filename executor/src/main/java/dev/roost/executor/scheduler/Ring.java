package dev.roost.executor.scheduler;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * A growable double-ended queue of jobs, for one thread at a time. Unlike {@link ArrayDeque} it gives memory back, and
 * it grows before it stores, so running out of memory loses nothing.
 */
final class Ring {
    private static final int MIN_CAPACITY = 32;

    private @Nullable Object[] slots = new Object[MIN_CAPACITY];
    private int head;
    private int size;

    int size() {
        return size;
    }

    void addFirst(Job job) {
        reserve(1);
        head = (head - 1) & (slots.length - 1);
        slots[head] = job;
        size++;
    }

    void addLast(Job job) {
        reserve(1);
        slots[(head + size++) & (slots.length - 1)] = job;
    }

    /** Safe without the owner's lock, when it is only a hint. */
    @Nullable
    Object peekFirst() {
        @Nullable Object[] array = slots;
        return array[head & (array.length - 1)];
    }

    Job removeFirst() {
        Job job = take(head);
        head++;
        return job;
    }

    Job removeLast() {
        return take(head + size - 1);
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
        target.reserve(count);
        for (int i = 0; i < count; i++) {
            target.addLast(removeFirst());
        }
    }

    /** Moves the last {@code count} jobs to the front of {@code target}. */
    void moveLast(int count, Ring target) {
        target.reserve(count);
        for (int i = 0; i < count; i++) {
            target.addFirst(removeLast());
        }
    }

    /** Lets go of the room that a burst needed. */
    void trim() {
        if (size == 0 && slots.length > MIN_CAPACITY) {
            resize(MIN_CAPACITY);
        }
    }

    private Job take(int index) {
        int slot = index & (slots.length - 1);
        Job job = (Job) requireNonNull(slots[slot]);
        slots[slot] = null;
        size--;
        return job;
    }

    private void reserve(int more) {
        if (size + more > slots.length) {
            resize(Integer.highestOneBit(size + more - 1) * 2);
        }
    }

    private void resize(int capacity) {
        @Nullable Object[] resized = new Object[capacity];
        int first = head & (slots.length - 1);
        int straight = Math.min(size, slots.length - first);
        System.arraycopy(slots, first, resized, 0, straight);
        System.arraycopy(slots, 0, resized, straight, size - straight);
        slots = resized;
        head = 0;
    }
}
