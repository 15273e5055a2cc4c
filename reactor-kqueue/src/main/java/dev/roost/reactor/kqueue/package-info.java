/** The reactor on the kqueue of macOS and FreeBSD. */
package dev.roost.reactor.kqueue;
