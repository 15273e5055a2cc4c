package dev.roost.executor.runtime;

/**
 * Makes a recursion that would overflow a thread's stack inside the runtime do so just before, while nothing is half
 * done. Java cannot ask how much stack is left, so this uses some 10 KB and gives it back. That is too slow for a task's
 * paths, and nothing beside blocking a thread.
 */
final class Headroom {
    private static final int LEVELS = 128;

    @SuppressWarnings("NonFinalStaticField")
    private static long sink; // racy on purpose: it only keeps the compiler from dropping the work

    private Headroom() {}

    /** Throws {@link StackOverflowError} unless there is room to await, and to close a scope. */
    static void require() {
        long seed = sink;
        if (descend(LEVELS, seed, seed + 1, seed + 2, seed + 3, seed + 4, seed + 5, seed + 6, seed + 7) == -1) {
            sink = 1;
        }
    }

    /** Each value is needed after the call, so even a compiled frame has to hold them all. */
    private static long descend(int levels, long a, long b, long c, long d, long e, long f, long g, long h) {
        if (levels == 0) {
            return a;
        }
        long below = descend(levels - 1, b, c, d, e, f, g, h, a);
        return (below ^ a)
                + (below ^ b)
                + (below ^ c)
                + (below ^ d)
                + (below ^ e)
                + (below ^ f)
                + (below ^ g)
                + (below ^ h);
    }
}
