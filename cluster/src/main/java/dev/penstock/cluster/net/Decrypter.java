package dev.penstock.cluster.net;

import com.hazelcast.internal.networking.HandlerStatus;
import com.hazelcast.internal.networking.InboundHandler;
import com.hazelcast.internal.nio.IOUtil;
import java.io.IOException;
import java.nio.ByteBuffer;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult;

/**
 * The first handler after the socket. It opens whole records straight into Hazelcast's buffer. One that was altered throws,
 * on which Hazelcast closes the connection. Hazelcast calls it from one thread at a time.
 */
final class Decrypter extends InboundHandler<ByteBuffer, ByteBuffer> {
    private final SSLEngine engine;

    /** Holds a record for which Hazelcast's buffer is too small, as it is for the first three bytes of a connection. */
    private final ByteBuffer spare;

    Decrypter(SSLEngine engine) {
        this.engine = engine;
        int recordBytes = engine.getSession().getPacketBufferSize();
        this.src = ByteBuffer.allocate(Encrypter.BUFFERED_RECORDS * recordBytes);
        this.spare = ByteBuffer.allocate(recordBytes).flip();
    }

    @Override
    public HandlerStatus onRead() throws IOException {
        src.flip();
        try {
            while (true) {
                int count = Math.min(spare.remaining(), dst.remaining());
                dst.put(spare.slice(spare.position(), count));
                spare.position(spare.position() + count);
                if (spare.hasRemaining()) {
                    return HandlerStatus.DIRTY;
                }
                if (!src.hasRemaining() || !openRecord()) {
                    return HandlerStatus.CLEAN;
                }
            }
        } finally {
            IOUtil.compactOrClear(src);
        }
    }

    /** Returns false if the next record has not arrived whole. */
    private boolean openRecord() throws IOException {
        SSLEngineResult result = engine.unwrap(src, dst);
        if (result.getStatus() == SSLEngineResult.Status.BUFFER_OVERFLOW) {
            result = engine.unwrap(src, spare.clear());
            spare.flip();
        }
        if (result.getHandshakeStatus() == SSLEngineResult.HandshakeStatus.NEED_WRAP) {
            channel.outboundPipeline().wakeup(); // New keys are due.
        }
        return switch (TlsLine.checkOpen(result).getStatus()) {
            case OK -> true;
            case BUFFER_UNDERFLOW -> false;
            default -> throw new IOException("A record is larger than TLS allows");
        };
    }
}
