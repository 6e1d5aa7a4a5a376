package dev.penstock.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;

/** A line at the foot of a terminal, which makes way for whatever else is printed. Any thread may use it. */
final class StatusLine {
    private static final String ERASE = "\r\033[K";
    private static final String NO_WRAP = "\033[?7l";
    private static final String WRAP = "\033[?7h";

    private final PrintStream terminal;
    private boolean shown;
    private boolean midLine;
    private boolean closed;

    StatusLine(OutputStream terminal) {
        this.terminal = new PrintStream(terminal, true, UTF_8);
    }

    /** Replaces the line, unless other output has left its own unfinished. */
    synchronized void show(String text) {
        if (!midLine && !closed) {
            terminal.print(ERASE + NO_WRAP + text + WRAP);
            shown = true;
        }
    }

    synchronized void erase() {
        if (shown) {
            terminal.print(ERASE);
            shown = false;
        }
    }

    synchronized void close() {
        erase();
        closed = true;
    }

    private synchronized void makeWay(boolean leavesLineOpen) {
        erase();
        midLine = leavesLineOpen;
    }

    /** A stream that may write to the same terminal. It holds no lock while it writes, since a pipe can block. */
    OutputStream sharedWith(OutputStream out) {
        return new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                if (length > 0) {
                    makeWay(true);
                    out.write(bytes, offset, length);
                    makeWay(bytes[offset + length - 1] != '\n');
                }
            }
        };
    }
}
