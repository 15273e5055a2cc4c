package dev.roost.io;

import java.net.InetSocketAddress;
import java.nio.ByteBuffer;

/**
 * A UDP datagram that was received.
 *
 * @param data all of its bytes, perhaps none, in a heap buffer that is the receiver's to keep
 * @param sender where it came from
 */
public record Datagram(ByteBuffer data, InetSocketAddress sender) {}
