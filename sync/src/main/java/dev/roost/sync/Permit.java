package dev.roost.sync;

import dev.roost.executor.Resource;

/**
 * The hold on a lock, or on part of a semaphore. Closing it releases that, once. It belongs to no thread: it may be
 * held across awaits, and closed by any task or thread.
 */
public sealed interface Permit extends Resource permits Permits.Acquire {}
