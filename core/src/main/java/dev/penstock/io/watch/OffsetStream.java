package dev.penstock.io.watch;

import java.io.IOException;
import java.io.InputStream;

/** A stream with an offset of its own, so that several can read one descriptor. It may skip past the end. */
final class OffsetStream extends InputStream {
    private final Bytes bytes;
    private long offset;

    interface Bytes {
        int read(byte[] into, int at, int length, long offset) throws IOException;
    }

    OffsetStream(Bytes bytes) {
        this.bytes = bytes;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] into, int at, int length) throws IOException {
        int count = bytes.read(into, at, length, offset);
        offset += Math.max(count, 0);
        return count;
    }

    @Override
    public long skip(long count) {
        offset += count;
        return count;
    }
}
