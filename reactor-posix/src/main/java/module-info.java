/** Socket calls and ABI tables that the native reactors share. */
@org.jspecify.annotations.NullMarked
@SuppressWarnings("requires-automatic") // JNR-FFI has no module descriptor
module dev.roost.reactor.posix {
    requires transitive dev.roost.executor;
    requires org.jnrproject.ffi;
    requires org.objectweb.asm; // JNR-FFI generates its stubs with it, and as an automatic module cannot ask for it

    // Not qualified, because JNR-FFI implements Libc in a class loader of its own.
    exports dev.roost.reactor.posix;
}
