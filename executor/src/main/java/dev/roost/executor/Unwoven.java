package dev.roost.executor;

import java.io.Serializable;

/** Deals with a block that was not woven at build time. */
final class Unwoven {
    private Unwoven() {}

    @SuppressWarnings("DoNotCallSuggester")
    static <B extends Serializable> B weave(B block) {
        throw new IllegalStateException("This async block was not woven: "
                + block.getClass().getName() + ". Put dev.roost:roost-compiler on the annotation processor path.");
    }
}
