package dev.penstock.io.text;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;

/** Turns text whose line ends cannot be found among its bytes, such as UTF-16, into UTF-8. */
final class Utf8Transcoder extends InputStream {
    private static final int BUFFER_SIZE = 8192;

    private final InputStream source;
    private final CharsetDecoder decoder;
    private final ByteBuffer undecoded = ByteBuffer.allocate(BUFFER_SIZE).flip();
    private final CharBuffer chars = CharBuffer.allocate(BUFFER_SIZE);
    private ByteBuffer utf8 = ByteBuffer.allocate(0);
    private long bytesRead;
    private boolean ended;

    Utf8Transcoder(InputStream source, Charset charset) {
        this.source = source;
        this.decoder = charset.newDecoder();
    }

    @Override
    public int read() throws IOException {
        return fill() ? utf8.get() & 0xff : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (!fill()) {
            return -1;
        }
        int count = Math.min(length, utf8.remaining());
        utf8.get(into, offset, count);
        return count;
    }

    private boolean fill() throws IOException {
        while (!utf8.hasRemaining()) {
            CoderResult result = decoder.decode(undecoded, chars.clear(), ended);
            if (chars.flip().hasRemaining()) {
                utf8 = StandardCharsets.UTF_8.newEncoder().encode(chars);
            } else if (result.isError()) {
                throw TextOptions.invalidBytes(bytesRead - undecoded.remaining(), decoder.charset());
            } else if (ended) {
                return false;
            } else {
                undecoded.compact();
                int count = source.read(undecoded.array(), undecoded.position(), undecoded.remaining());
                ended = count < 0;
                bytesRead += Math.max(count, 0);
                undecoded.position(undecoded.position() + Math.max(count, 0)).flip();
            }
        }
        return true;
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
