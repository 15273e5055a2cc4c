/**
 * Testing with JUnit 5 or 6: {@link dev.roost.testkit.AsyncTest} on virtual time, and {@link
 * dev.roost.testkit.EachReactor} on real time.
 */
package dev.roost.testkit;
