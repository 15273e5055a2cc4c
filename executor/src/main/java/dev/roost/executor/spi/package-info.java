/** What a runtime can be given in place of its own parts: reactors, a clock, an order of tasks, context to carry. */
package dev.roost.executor.spi;
