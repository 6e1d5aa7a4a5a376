package dev.penstock.cli;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Makes the standard streams UTF-8, and ends the process when its output has nowhere to go. */
final class StandardStreams {
    /** What a shell reports for a program that SIGPIPE ended. */
    private static final int CLOSED_PIPE_STATUS = 141;

    private static final OutputStream ERROR = new FileOutputStream(FileDescriptor.err);

    /** Null unless standard error is a terminal. */
    static final @Nullable StatusLine STATUS = Boolean.getBoolean("penstock.terminal") ? new StatusLine(ERROR) : null;

    private static volatile boolean failed;

    private StandardStreams() {}

    static void install() {
        System.setOut(new PrintStream(new BufferedOutputStream(new Output()), true, StandardCharsets.UTF_8));
        System.setErr(new PrintStream(STATUS == null ? ERROR : STATUS.sharedWith(ERROR), true, StandardCharsets.UTF_8));
    }

    /** Whether some of the output was lost. */
    static boolean hasFailed() {
        return failed;
    }

    /** What reads a pipe may print to the terminal too. */
    private static OutputStream standardOutput() {
        OutputStream out = new FileOutputStream(FileDescriptor.out);
        return STATUS == null || Files.isRegularFile(Path.of("/dev/stdout")) ? out : STATUS.sharedWith(out);
    }

    /** A {@link PrintStream} swallows errors, so an endless job would write to a closed pipe for ever. */
    private static final class Output extends OutputStream {
        private final OutputStream out = standardOutput();

        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            try {
                if (!failed) {
                    out.write(bytes, offset, length);
                }
            } catch (IOException e) {
                failed = true;
                boolean closedPipe = "Broken pipe".equals(e.getMessage());
                if (!closedPipe) {
                    System.err.println("penstock: cannot write the output: " + e.getMessage());
                }
                // On another thread, since a shutdown hook that prints needs the lock that this one holds.
                Thread exit = new Thread(() -> System.exit(closedPipe ? CLOSED_PIPE_STATUS : 1));
                exit.setDaemon(false);
                exit.start();
            }
        }
    }
}
