/**
 * Workers, their queues and their timers. Nothing here knows of futures or cancellation.
 *
 * <ol>
 *   <li>Each worker has its own queue, timers and reactor, and nothing is queued anywhere else.
 *   <li>Whoever gives a worker a job or an earlier timer wakes that worker. So no job depends on being stolen, and
 *       stealing is free to be lazy: it only has to make things faster.
 *   <li>A worker that is stuck in one job is relieved of all three by the monitor.
 * </ol>
 */
package dev.roost.executor.scheduler;
