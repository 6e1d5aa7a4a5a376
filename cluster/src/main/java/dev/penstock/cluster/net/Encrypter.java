package dev.penstock.cluster.net;

import com.hazelcast.internal.networking.HandlerStatus;
import com.hazelcast.internal.networking.OutboundHandler;
import java.io.IOException;
import java.nio.ByteBuffer;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult;

/**
 * The last handler before the socket. It turns all that Hazelcast has ready into records as large as TLS allows, straight
 * from Hazelcast's buffer into the one that is written. Hazelcast calls it from one thread at a time.
 */
final class Encrypter extends OutboundHandler<ByteBuffer, ByteBuffer> {
    /** Enough for Hazelcast's buffer of 128 KiB, so that it still takes one write. */
    static final int BUFFERED_RECORDS = 9;

    private final SSLEngine engine;

    Encrypter(SSLEngine engine) {
        this.engine = engine;
        this.dst = ByteBuffer.allocate(BUFFERED_RECORDS * engine.getSession().getPacketBufferSize())
                .flip();
    }

    @Override
    public HandlerStatus onWrite() throws IOException {
        if (dst.hasRemaining()) {
            return HandlerStatus.DIRTY; // The socket is full. Waiting for it saves moving what is left.
        }
        dst.clear();
        try {
            // With nothing to send, the engine may still owe a message about new keys.
            while (src.hasRemaining() || engine.getHandshakeStatus() == SSLEngineResult.HandshakeStatus.NEED_WRAP) {
                if (TlsLine.checkOpen(engine.wrap(src, dst)).getStatus() == SSLEngineResult.Status.BUFFER_OVERFLOW) {
                    return HandlerStatus.DIRTY;
                }
            }
            return HandlerStatus.CLEAN;
        } finally {
            dst.flip();
        }
    }
}
