/**
 * Coordination between tasks and threads: channels, select, locks, promises, retries and bridges.
 *
 * <p>Unless a class says otherwise, any task or thread may use it, whatever its runtime. An operation that is dropped
 * throws {@link dev.roost.executor.Cancelled} and has had no effect.
 */
package dev.roost.sync;
