/** Futures, async blocks, cancellation and the runtime. Start at {@link dev.roost.executor.Async}. */
package dev.roost.executor;
