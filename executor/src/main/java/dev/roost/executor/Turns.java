package dev.roost.executor;

import java.util.ArrayDeque;
import java.util.Queue;

/** The arms that have been woken, by index, in the order of waking and each once. Safe from any thread. */
final class Turns {
    private final Queue<Integer> waiting = new ArrayDeque<>();
    private final boolean[] listed;

    /** Starts with each of {@code arms} arms waiting for its turn. */
    Turns(int arms) {
        listed = new boolean[arms];
        addAll();
    }

    synchronized void add(int arm) {
        if (!listed[arm]) {
            listed[arm] = true;
            waiting.add(arm);
        }
    }

    void addAll() {
        for (int arm = 0; arm < listed.length; arm++) {
            add(arm);
        }
    }

    synchronized int size() {
        return waiting.size();
    }

    synchronized int next() {
        int arm = waiting.remove();
        listed[arm] = false;
        return arm;
    }
}
