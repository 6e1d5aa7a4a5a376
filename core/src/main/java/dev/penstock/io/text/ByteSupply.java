package dev.penstock.io.text;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;

/** Bytes that may arrive over time. Unlike an {@link InputStream}, it can answer "none yet". */
public interface ByteSupply extends Closeable {
    /** Returns the number of bytes read: 0 if there are none now, -1 if there never will be. */
    int read(byte[] into, int offset, int length) throws IOException;

    static ByteSupply of(InputStream stream) {
        return new ByteSupply() {
            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                return stream.read(into, offset, length);
            }

            @Override
            public void close() throws IOException {
                stream.close();
            }
        };
    }
}
