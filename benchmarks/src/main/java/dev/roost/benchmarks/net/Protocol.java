package dev.roost.benchmarks.net;

/** What a server under test speaks. All but HTTP send back what they receive. */
public enum Protocol {
    /** TCP, with a 16 KiB buffer for each connection. */
    TCP,
    /** TCP with buffers on the heap, where the server has the choice. */
    TCP_HEAP,
    /** TCP with 64 KiB buffers. */
    TCP_BULK,
    /** TCP, holding as little as it can while a connection is idle. */
    TCP_IDLE,
    TLS,
    UDP,
    /** HTTP/1.1 with keep-alive, answering "hello". */
    HTTP;

    int bufferSize() {
        return this == TCP_BULK ? 65_536 : 16_384;
    }
}
