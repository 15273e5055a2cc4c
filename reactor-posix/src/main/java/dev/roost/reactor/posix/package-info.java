/**
 * All of a native reactor but its {@link dev.roost.reactor.posix.EventQueue}. This package serves Roost's own reactors,
 * and may change in any release.
 */
package dev.roost.reactor.posix;
