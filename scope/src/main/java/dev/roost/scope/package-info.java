/** Scopes, which no task outlives, and the values that tasks inherit. Start at {@link dev.roost.scope.Scope}. */
package dev.roost.scope;
