package dev.penstock.io.text;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/**
 * Reads every member of a gzip stream, and fails if the stream is cut anywhere. The JDK's class takes a pause between
 * members, or a cut in a later member's header, for the end. Zeros may follow the last member, as tapes and
 * block devices pad it.
 */
public final class GzipStream extends GZIPInputStream {
    private static final int TRAILER_BYTES = 8;

    private final Counted source;
    private long countAtLastFill;

    private GzipStream(Counted source) throws IOException {
        super(source, 64 << 10);
        this.source = source;
    }

    /** Decompresses {@code stream} if its name or its first two bytes say that it is gzip. */
    public static InputStream decompressIfGzip(InputStream stream, String name) throws IOException {
        PushbackInputStream peeked = new PushbackInputStream(stream, 2);
        return name.endsWith(".gz") || startsWithMagic(peeked) ? new GzipStream(new Counted(peeked)) : peeked;
    }

    private static boolean startsWithMagic(PushbackInputStream stream) throws IOException {
        int first = stream.read();
        int second = first == (GZIP_MAGIC & 0xff) ? stream.read() : -1;
        if (second >= 0) {
            stream.unread(second);
        }
        if (first >= 0) {
            stream.unread(first);
        }
        return second == GZIP_MAGIC >> 8;
    }

    @Override
    protected void fill() throws IOException {
        super.fill();
        countAtLastFill = source.count;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        int count = super.read(into, offset, length);
        if (count < 0 && !source.isZeroFrom(countAtLastFill - inf.getRemaining() + TRAILER_BYTES)) {
            throw new ZipException("the last gzip member is cut short or followed by other data");
        }
        return count;
    }

    private static final class Counted extends FilterInputStream {
        private long count;

        /** The offset after the last byte that was not zero. */
        private long endOfData;

        Counted(InputStream stream) {
            super(stream);
        }

        @Override
        public int read() throws IOException {
            int value = in.read();
            count += value < 0 ? 0 : 1;
            endOfData = value > 0 ? count : endOfData;
            return value;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            int read = in.read(into, offset, length);
            int data = read;
            while (data > 0 && into[offset + data - 1] == 0) {
                data--;
            }
            endOfData = data > 0 ? count + data : endOfData;
            count += Math.max(read, 0);
            return read;
        }

        /** Reads on to the end, or until a byte from {@code offset} on is not zero. */
        boolean isZeroFrom(long offset) throws IOException {
            byte[] rest = new byte[4096];
            while (endOfData <= offset) {
                if (read(rest, 0, rest.length) < 0) {
                    return true;
                }
            }
            return false;
        }

        /** Makes the decoder look for a further member. */
        @Override
        public int available() {
            return 1;
        }
    }
}
