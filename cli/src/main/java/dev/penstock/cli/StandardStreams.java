package dev.penstock.cli;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** Makes the standard streams UTF-8, and ends the process when its output has nowhere to go. */
final class StandardStreams {
    /** What a shell reports for a program that SIGPIPE ended. */
    private static final int CLOSED_PIPE_STATUS = 141;

    private StandardStreams() {}

    static void install() {
        System.setOut(new PrintStream(new BufferedOutputStream(new Output()), true, StandardCharsets.UTF_8));
        System.setErr(new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8));
    }

    /** A {@link PrintStream} swallows errors, so an endless job would write to a closed pipe for ever. */
    private static final class Output extends OutputStream {
        private final OutputStream out = new FileOutputStream(FileDescriptor.out);
        private boolean failed;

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
