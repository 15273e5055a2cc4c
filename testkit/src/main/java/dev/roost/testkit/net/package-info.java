/** A network in memory, behind the reactor SPI. All of its state is guarded by the monitor of its one {@code Fabric}. */
package dev.roost.testkit.net;
