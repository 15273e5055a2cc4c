package dev.roost.io;

import static dev.roost.executor.Async.all;
import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.blocking;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.roost.executor.AsyncCloseable;
import dev.roost.executor.CheckReturnValue;
import dev.roost.executor.Future;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A running program, which does not outlive its try-with-resources statement. The command's words reach it as they are:
 * no shell reads them. A pipe that is being read or written occupies a platform thread.
 */
public final class ChildProcess implements AsyncCloseable {
    private static final Duration GRACE = Duration.ofSeconds(5);
    private static final int OUTPUT_LIMIT = 16 * 1024 * 1024;

    private final Process process;
    private final Duration grace;
    private final ByteStream stdio;
    private final ByteStream stderr;

    private ChildProcess(Process process, Duration grace) {
        this.process = process;
        this.grace = grace;
        this.stdio = new ChildPipes(process.getInputStream(), process.getOutputStream());
        this.stderr = new ChildPipes(process.getErrorStream(), null);
    }

    /**
     * How a program ended, and what it printed, decoded as UTF-8.
     *
     * @param exitCode zero for success, by convention
     * @param stdout its standard output
     * @param stderr its standard error
     */
    public record Result(int exitCode, String stdout, String stderr) {}

    /** Like {@link #run(ProcessBuilder, String, int)}, with no input and a limit of 16 MiB. */
    @CheckReturnValue
    public static Future<Result> run(ProcessBuilder command) {
        return run(command, "", OUTPUT_LIMIT);
    }

    /**
     * Returns a future that runs a program to its end, giving it {@code input} and gathering its output. It fails with
     * {@link LimitExceededException} if either output has more than {@code limit} bytes. If it fails or is dropped, the
     * program is first stopped as by {@link #close()}. A descendant that keeps an output open can hold it up.
     *
     * @throws IllegalArgumentException if there is input, and the command takes its standard input from elsewhere
     */
    @CheckReturnValue
    public static Future<Result> run(ProcessBuilder command, String input, int limit) {
        LimitExceededException.checkLimit(limit);
        if (!input.isEmpty() && !command.redirectInput().equals(ProcessBuilder.Redirect.PIPE)) {
            throw new IllegalArgumentException("The command's standard input is redirected (" + command.redirectInput()
                    + "), so the input would be lost. Give one or the other.");
        }
        var bytes = ByteBuffer.wrap(input.getBytes(UTF_8));
        return async(() -> {
            try (var child = start(command).await()) {
                var pipes = List.of(gather(child.stdio, limit), gather(child.stderr, limit), child.feed(bytes));
                List<String> texts = all(pipes).await();
                return new Result(child.whenExited().await(), texts.get(0), texts.get(1));
            }
        });
    }

    /** Like {@link #start(ProcessBuilder, Duration)}, with a grace period of 5 s. */
    @CheckReturnValue
    public static Future<ChildProcess> start(ProcessBuilder command) {
        return start(command, GRACE);
    }

    /**
     * Returns a future that starts a program, which gets {@code grace} to end by itself when it is closed. Read both of
     * its outputs or redirect them: a program stalls once an unread pipe is full. If the future is dropped, it either has
     * started nothing or delivers the process.
     */
    @CheckReturnValue
    public static Future<ChildProcess> start(ProcessBuilder command, Duration grace) {
        requireNonNull(command, "command");
        requireNonNull(grace, "grace");
        return blocking(() -> new ChildProcess(command.start(), grace));
    }

    /** Returns the process id. */
    public long pid() {
        return process.pid();
    }

    /** Returns a stream that reads the standard output and writes the standard input, which finishing it closes. */
    public ByteStream stdio() {
        return stdio;
    }

    /** Returns a stream that reads the standard error. */
    public ByteStream stderr() {
        return stderr;
    }

    /** Returns a new future of the exit code. Dropping it leaves the program running. */
    @CheckReturnValue
    public Future<Integer> whenExited() {
        return blocking(() -> process.waitFor());
    }

    /**
     * Asks the program and its descendants to terminate, kills those that outlast the grace period, waits until the
     * program is reaped, and closes the pipes. To let it finish, await {@link #whenExited()} first. A descendant whose
     * parent had already ended is out of reach.
     */
    @CheckReturnValue
    @Override
    public Future<@Nullable Void> closing() {
        return async(() -> {
            try {
                if (process.isAlive()) {
                    blocking(() -> new ProcessTree(process.toHandle()).stop(grace))
                            .await();
                }
                whenExited().await();
            } finally {
                closePipes();
            }
        });
    }

    /** Kills the program and its descendants, which have had no input and whose output nobody wants. */
    @Override
    public void discard() {
        new ProcessTree(process.toHandle()).kill();
        closePipes();
    }

    private void closePipes() {
        stdio.closeNow();
        stderr.closeNow();
    }

    private Future<String> feed(ByteBuffer input) {
        return async(() -> {
            try {
                stdio.writeAll(input).await();
            } catch (IOException _) {
                // A program need not read its input. Its exit code says how it fared.
            }
            stdio.finishOutput().await();
            return "";
        });
    }

    private static Future<String> gather(ByteStream output, int limit) {
        return async(() -> {
            var bytes = new ByteQueue();
            while (bytes.fillFrom(output).await()) {
                if (bytes.size() > limit) {
                    throw new LimitExceededException("The program's output", limit);
                }
            }
            return UTF_8.decode(bytes.data()).toString();
        });
    }
}
