package dev.penstock.io.text;

import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** How bytes become lines. */
public record TextOptions(String charsetName, int maxLineBytes) implements Serializable {
    public static final TextOptions DEFAULT = new TextOptions("UTF-8", 64 << 20);

    private static final int GREATEST_LINE_BYTES = 1 << 30;

    public TextOptions withCharset(Charset charset) {
        return new TextOptions(charset.name(), maxLineBytes);
    }

    public TextOptions withMaxLineBytes(int bytes) {
        if (bytes <= 0 || bytes > GREATEST_LINE_BYTES) {
            throw new IllegalArgumentException("The line limit must be between 1 byte and 1 GiB, but is " + bytes);
        }
        return new TextOptions(charsetName, bytes);
    }

    /** Whether a line ends at the byte 10 and can be decoded without the lines before it. */
    public boolean hasByteLines() {
        Charset charset = Charset.forName(charsetName);
        return charset.canEncode()
                && !charsetName.contains("2022")
                && Arrays.equals("\r\n".getBytes(charset), new byte[] {'\r', '\n'});
    }

    /** Gives the text of {@code stream} with byte lines, in the {@link #lineCharset}. */
    public InputStream withByteLines(InputStream stream) {
        return hasByteLines() ? stream : new Utf8Transcoder(stream, Charset.forName(charsetName));
    }

    Charset lineCharset() {
        return hasByteLines() ? Charset.forName(charsetName) : StandardCharsets.UTF_8;
    }

    static IOException invalidBytes(long offset, Charset charset) {
        return new CharConversionException("the bytes at offset " + offset + " are not valid " + charset
                + ". If the text has another encoding, give it as the source's charset option.");
    }
}
