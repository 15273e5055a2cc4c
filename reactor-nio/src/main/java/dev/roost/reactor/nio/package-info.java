/** The reactor on the JDK's selectors and channels. */
package dev.roost.reactor.nio;
