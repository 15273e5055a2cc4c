/** Compile-time checks for mistakes with futures, blocks and scopes. Start at {@link dev.roost.compiler.lint.Lints}. */
package dev.roost.compiler.lint;
