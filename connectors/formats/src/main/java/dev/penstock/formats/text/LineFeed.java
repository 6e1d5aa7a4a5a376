package dev.penstock.formats.text;

import java.io.Reader;

/** Hands a long-lived parser one piece of text at a time, each followed by LF. A new parser for each would be slow. */
public final class LineFeed extends Reader {
    private String text = "";
    private int at = 1;

    public void set(String next) {
        text = next;
        at = 0;
    }

    /** The number of characters that the parser has yet to ask for, with the LF. */
    public int remaining() {
        return text.length() + 1 - at;
    }

    @Override
    public int read(char[] into, int offset, int length) {
        if (at > text.length()) {
            return -1;
        }
        int count = Math.min(length, text.length() - at);
        text.getChars(at, at + count, into, offset);
        if (count < length) {
            into[offset + count++] = '\n';
        }
        at += count;
        return count;
    }

    @Override
    public void close() {}
}
