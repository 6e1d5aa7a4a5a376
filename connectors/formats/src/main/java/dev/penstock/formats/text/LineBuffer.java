package dev.penstock.formats.text;

import java.io.Writer;
import java.util.Arrays;

/** Takes what a long-lived CSV or JSON writer makes of one item at a time. Unlike a {@link java.io.StringWriter} it has no lock. */
public final class LineBuffer extends Writer {
    private char[] chars = new char[256];
    private int length;

    @Override
    public void write(char[] from, int offset, int count) {
        if (count > chars.length - length) {
            chars = Arrays.copyOf(chars, Math.max(length + count, 2 * chars.length));
        }
        System.arraycopy(from, offset, chars, length, count);
        length += count;
    }

    /** Removes the text so far, and returns it without its last {@code endingChars}. */
    public String take(int endingChars) {
        String text = new String(chars, 0, length - endingChars);
        length = 0;
        return text;
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
}
