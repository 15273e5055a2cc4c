package dev.roost.sync;

/** The guarded state of something that a select can wait for. */
abstract class Selectable extends Guard {
    private int selects; // unguarded: a lost update only repeats a draw

    /**
     * Draws a number below {@code bound}, for a fair select to start at. The sequence depends only on this object's
     * history, so a simulation replays it. It is scrambled so that it cannot fall into step with its users' loops.
     */
    final int draw(int bound) {
        int bits = ++selects * 0x9E3779B9;
        bits = (bits ^ (bits >>> 15)) * 0x85EBCA6B;
        return (int) ((Integer.toUnsignedLong(bits) * bound) >>> Integer.SIZE);
    }
}
