/** Sequences that are produced on demand: async streams, synchronous generators, and bridges to {@code Flow}. */
package dev.roost.sync.stream;
