/**
 * Testing with JUnit 5 or 6: {@link dev.roost.testkit.AsyncTest} on virtual time, {@link dev.roost.testkit.EachReactor}
 * on real time, {@link dev.roost.testkit.Simulation} under seeded schedules, and {@link
 * dev.roost.testkit.CancellationSweep}.
 */
package dev.roost.testkit;
