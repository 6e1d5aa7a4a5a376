package dev.penstock.io;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/**
 * Reads every member of a gzip stream, and fails if the stream is cut anywhere. The JDK's class takes a pause between
 * members, or a cut in a later member's header, for the end.
 */
final class GzipStream extends GZIPInputStream {
    private static final int TRAILER_BYTES = 8;

    private final Counted source;
    private long countAtLastFill;

    private GzipStream(Counted source) throws IOException {
        super(source, 64 << 10);
        this.source = source;
    }

    /** Decompresses {@code stream} if its name or its first two bytes say that it is gzip. */
    static InputStream decompressIfGzip(InputStream stream, String name) throws IOException {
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
        if (count < 0 && source.count - countAtLastFill + inf.getRemaining() > TRAILER_BYTES) {
            throw new ZipException("the last gzip member is cut short or followed by other data");
        }
        return count;
    }

    private static final class Counted extends FilterInputStream {
        private long count;

        Counted(InputStream stream) {
            super(stream);
        }

        @Override
        public int read() throws IOException {
            int value = in.read();
            count += value < 0 ? 0 : 1;
            return value;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            int read = in.read(into, offset, length);
            count += Math.max(read, 0);
            return read;
        }

        /** Makes the decoder look for a further member. */
        @Override
        public int available() {
            return 1;
        }
    }
}
