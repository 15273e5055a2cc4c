/** Weaving at run time, for blocks that no build has woven. */
package dev.roost.compiler.firstuse;
