package dev.penstock.io.text;

import dev.penstock.io.BadRecordException;
import dev.penstock.io.SplitReader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Cuts bytes into lines, which end at LF or CR LF, and decodes each once.
 *
 * <p>It gives the lines that <em>start</em> in a range of offsets. Any offset is thus a valid position, and adjacent
 * ranges share no line. To tell whether a line starts at the range's first byte, it reads from one byte earlier.
 */
public final class LineScanner implements SplitReader<String> {
    public static final int READ_BYTES = 64 << 10;

    private static final long EVERY_BYTE = 0x0101010101010101L;
    private static final char REPLACEMENT = '\uFFFD';
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

    /** The bytes that do not count towards a line's length: a byte-order mark and a CR. */
    private static final int UNCOUNTED_BYTES = 4;

    private final ByteSupply input;
    private final String name;
    private final Charset charset;
    private final int maxLineBytes;
    private final long fromOffset;
    private final long toOffset;

    private byte[] buffer = new byte[READ_BYTES];
    private ByteBuffer words = ByteBuffer.wrap(buffer).order(ByteOrder.LITTLE_ENDIAN);
    private long bufferOffset;

    // Indexes in the buffer: the unread bytes are [start, limit), and [start, scanned) holds no LF.
    private int start;
    private int scanned;
    private int limit;

    /** The index after the line that {@link #hasNext} found, with its ending; -1 if it has found none. */
    private int found = -1;

    private boolean skippingLine;
    private boolean ended;
    private int endingBytes;
    private long lineEnds;
    private long lineEndsBeforeLast;

    /** Scans {@code input}, which must stand at {@link #inputOffset}{@code (fromOffset)}. Errors call it {@code name}. */
    public LineScanner(ByteSupply input, String name, TextOptions options, long fromOffset, long toOffset) {
        this.name = name;
        this.input = input;
        this.charset = options.lineCharset();
        this.maxLineBytes = options.maxLineBytes();
        this.fromOffset = fromOffset;
        this.toOffset = toOffset;
        this.bufferOffset = inputOffset(fromOffset);
        this.skippingLine = fromOffset > 0;
    }

    public static long inputOffset(long fromOffset) {
        return Math.max(0, fromOffset - 1);
    }

    /** Whether a whole line, or enough of one to refuse it, is there now. */
    @Override
    public boolean hasNext() throws IOException {
        while (found < 0) {
            if (bufferOffset + start >= toOffset) {
                return false;
            }
            int lineFeed = findLineFeed();
            if (lineFeed >= 0 && skippingLine) {
                lineEnds += bufferOffset + lineFeed >= fromOffset ? 1 : 0;
                start = scanned = lineFeed + 1;
                skippingLine = false;
            } else if (lineFeed >= 0) {
                found = lineFeed + 1;
            } else if (!awaitLineEnd()) {
                return false;
            }
        }
        return true;
    }

    /** Deals with a buffer that holds no line end, and returns whether that made progress. */
    private boolean awaitLineEnd() throws IOException {
        scanned = limit;
        if (skippingLine) {
            start = limit;
        } else if (limit - start > (ended ? 0 : maxLineBytes + UNCOUNTED_BYTES)) {
            found = limit;
            return true;
        }
        return !ended && fill();
    }

    /** Tests eight bytes at a time: the first LF among them becomes the lowest byte whose top bit is set. */
    private int findLineFeed() {
        int i = scanned;
        for (; i <= limit - Long.BYTES; i += Long.BYTES) {
            long word = words.getLong(i) ^ (EVERY_BYTE * '\n');
            long matches = (word - EVERY_BYTE) & ~word & (EVERY_BYTE << 7);
            if (matches != 0) {
                return i + (Long.numberOfTrailingZeros(matches) >>> 3);
            }
        }
        for (; i < limit; i++) {
            if (buffer[i] == '\n') {
                return i;
            }
        }
        return -1;
    }

    private boolean fill() throws IOException {
        if (start > 0) {
            System.arraycopy(buffer, start, buffer, 0, limit - start);
            bufferOffset += start;
            scanned = limit -= start;
            start = 0;
        } else if (limit == buffer.length) {
            int enough = maxLineBytes + UNCOUNTED_BYTES + 1;
            buffer = Arrays.copyOf(buffer, 3L * limit > enough ? enough : 2 * limit);
            words = ByteBuffer.wrap(buffer).order(ByteOrder.LITTLE_ENDIAN);
        }
        int count;
        try {
            count = input.read(buffer, limit, Math.min(buffer.length - limit, READ_BYTES));
        } catch (IOException e) {
            throw TextFile.unreadable(name, e);
        }
        ended = count < 0;
        limit += Math.max(count, 0);
        return count != 0;
    }

    /** Returns the line that {@link #hasNext} found, or null for input that is only a byte-order mark. */
    @Override
    public @Nullable String next() throws BadRecordException {
        int from = bufferOffset + start == 0 && startsWithByteOrderMark() ? BYTE_ORDER_MARK.length : start;
        int to = found;
        start = scanned = found;
        found = -1;
        lineEndsBeforeLast = lineEnds;
        if (buffer[to - 1] == '\n') {
            lineEnds++;
            endingBytes = to - from > 1 && buffer[to - 2] == '\r' ? 2 : 1;
        } else if (from == to) {
            return null;
        } else {
            skippingLine = true;
            endingBytes = 0;
        }
        int length = to - from - endingBytes;
        if (length > maxLineBytes) {
            throw tooLong(from);
        }
        String line = new String(buffer, from, length, charset);
        if (line.indexOf(REPLACEMENT) >= 0) {
            requireValid(from, length, line);
        }
        return line;
    }

    private boolean startsWithByteOrderMark() {
        int length = BYTE_ORDER_MARK.length;
        return found >= length
                && Arrays.equals(buffer, 0, length, BYTE_ORDER_MARK, 0, length)
                && charset.equals(StandardCharsets.UTF_8);
    }

    private BadRecordException tooLong(int from) {
        return new BadRecordException(
                new String(buffer, from, Math.min(maxLineBytes, 100), charset),
                new IOException("the line at offset " + (bufferOffset + from) + " is longer than " + maxLineBytes
                        + " bytes. If that is intended, raise the source's maxLineBytes option."));
    }

    /** The JDK's fast decoding replaces bad bytes; only a line that shows a replacement is decoded again, strictly. */
    private void requireValid(int from, int length, String line) throws BadRecordException {
        ByteBuffer bytes = ByteBuffer.wrap(buffer, from, length);
        if (charset.newDecoder()
                .decode(bytes, CharBuffer.allocate(line.length()), true)
                .isError()) {
            throw new BadRecordException(line, TextOptions.invalidBytes(bufferOffset + bytes.position(), charset));
        }
    }

    @Override
    public boolean isFinished() {
        return ended || bufferOffset + start >= toOffset;
    }

    /** The start of the range that holds exactly the lines not yet returned. */
    @Override
    public Long position() {
        return Math.max(fromOffset, bufferOffset + start);
    }

    /** The number of line ends from the start of the range to {@link #position}. */
    public long lineEnds() {
        return lineEnds;
    }

    /** The number of the last line, given how many line ends precede the range. */
    public long lineNumber(long lineEndsBeforeRange) {
        return lineEndsBeforeRange + lineEndsBeforeLast + 1;
    }

    /** Counts lines from the start of the range. */
    @Override
    public String location() {
        return name + " line " + lineNumber(0);
    }

    public String lineEnding() {
        return "\r\n".substring(2 - endingBytes);
    }

    @Override
    public void close() throws IOException {
        input.close();
    }
}
