/** Weaving at build time: within javac, or afterwards over a directory of classes from any compiler. */
package dev.roost.compiler.build;
