package dev.roost.reactor.posix;

import java.net.BindException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketException;
import jnr.ffi.LibraryLoader;

/** The way into the C library, and from its errors to exceptions. The first use loads JNR-FFI. */
public final class Native {
    static final Libc C = bind(Libc.class);

    private static final jnr.ffi.Runtime RUNTIME = jnr.ffi.Runtime.getSystemRuntime();

    private Native() {}

    /** Implements {@code functions} with those of the C library. One that is missing fails only when it is called. */
    public static <T> T bind(Class<T> functions) {
        return LibraryLoader.create(functions)
                .failImmediately()
                .load(jnr.ffi.Platform.getNativePlatform().getStandardCLibraryName());
    }

    /** Returns the error of the call that just failed. It belongs to the OS thread, so nothing may block in between. */
    public static int errno() {
        return RUNTIME.getLastError();
    }

    /** Returns the result of the call that was just made, or throws its error if that is negative. */
    public static int check(int result, String call) throws SocketException {
        if (result < 0) {
            throw failure(errno(), call);
        }
        return result;
    }

    /** Like {@link #check} for a wait, which gives no events if a signal ended it. */
    public static int checkWait(int result, String call) throws SocketException {
        return result < 0 && errno() == Abi.EINTR.value ? 0 : check(result, call);
    }

    /** Closes a descriptor. It is gone even if the call reports an error, so that is never retried. */
    public static void close(int fd) {
        C.close(fd);
    }

    /** Returns the exception that the JDK throws for {@code errno}, with the failed call named in its message. */
    static SocketException failure(int errno, String call) {
        String message = message(errno, call);
        if (errno == Abi.ECONNREFUSED.value || (errno == Abi.ETIMEDOUT.value && call.equals("connect"))) {
            return new ConnectException(message);
        }
        if (errno == Abi.EHOSTUNREACH.value) {
            return new NoRouteToHostException(message);
        }
        if (errno == Abi.EADDRINUSE.value || errno == Abi.EADDRNOTAVAIL.value || errno == Abi.EACCES.value) {
            return new BindException(message);
        }
        return new SocketException(message);
    }

    static String message(int errno, String call) {
        return C.strerror(errno) + " (" + call + ")";
    }
}
