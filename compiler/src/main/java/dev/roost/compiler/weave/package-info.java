/**
 * The transformer, from a class file with async blocks to state machines. It has no dependency on any compiler.
 *
 * <p>{@link dev.roost.compiler.weave.Weaver} finds each {@code BlockSite}. The block's {@code Body} is analysed ({@code
 * Frames}, {@code Liveness}, {@code Awaits}, {@code Suppressions}, {@code FinallyGuards}), a {@code Layout} gives its live
 * values fields, and {@code BodyWriter}, {@code MachineClass} and {@code FactoryClass} write the result. Stack map frames
 * are derived from those of the original code, so no common superclass is ever looked up.
 */
package dev.roost.compiler.weave;
