/** The tests that every reactor must pass. Extend {@link dev.roost.testkit.reactor.ReactorContract} to run them. */
package dev.roost.testkit.reactor;
