package dev.penstock.cluster.net;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.security.cert.CertificateEncodingException;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult;
import javax.net.ssl.SSLEngineResult.HandshakeStatus;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLPeerUnverifiedException;

/**
 * TLS on a socket while it still blocks: the opening, and a few messages of one record each. It never reads past a record,
 * so that Hazelcast can take the socket over. One time limit covers it all, however slowly bytes come.
 */
@SuppressWarnings("ByteBufferBackingArray") // It allocates its buffers itself, on the heap.
final class TlsLine {
    private static final int TIME_LIMIT_MILLIS = 10_000;
    private static final int HEADER_BYTES = 5;
    private static final int FIRST_RECORD_TYPE = 20;
    private static final int LAST_RECORD_TYPE = 23;

    private final Socket socket;
    private final SSLEngine engine;
    private final long deadlineNanos = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(TIME_LIMIT_MILLIS);

    /** Agrees on keys with the other side, of which nothing is known yet. */
    TlsLine(Socket socket, SSLEngine engine) throws IOException {
        this.socket = socket;
        this.engine = engine;
        socket.setTcpNoDelay(true);
        engine.beginHandshake();
        while (engine.getHandshakeStatus() != HandshakeStatus.NOT_HANDSHAKING) {
            switch (engine.getHandshakeStatus()) {
                case NEED_TASK -> engine.getDelegatedTask().run();
                case NEED_WRAP -> writeRecord(ByteBuffer.allocate(0));
                default -> readRecord();
            }
        }
    }

    /** Throws if the connection has ended. */
    static SSLEngineResult checkOpen(SSLEngineResult result) throws EOFException {
        if (result.getStatus() == SSLEngineResult.Status.CLOSED) {
            throw new EOFException("The TLS connection was closed");
        }
        return result;
    }

    /** The certificates that the other side showed, its own first. */
    List<X509Certificate> otherChain() {
        try {
            return Arrays.stream(engine.getSession().getPeerCertificates())
                    .map(X509Certificate.class::cast)
                    .toList();
        } catch (SSLPeerUnverifiedException e) {
            return List.of();
        }
    }

    /** The certificate of the side that was called, as this side sees it. */
    byte[] calledCertificate() throws SSLException {
        try {
            return (engine.getUseClientMode()
                            ? engine.getSession().getPeerCertificates()
                            : requireNonNull(engine.getSession().getLocalCertificates()))
                    [0].getEncoded();
        } catch (CertificateEncodingException e) {
            throw new SSLException(e);
        }
    }

    void send(byte[] message) throws IOException {
        ByteBuffer left = ByteBuffer.wrap(message);
        while (left.hasRemaining()) {
            writeRecord(left);
        }
    }

    DataInputStream receive() throws IOException {
        ByteBuffer message = readRecord();
        while (message.position() == 0) {
            message = readRecord(); // That one was for TLS itself.
        }
        return new DataInputStream(new ByteArrayInputStream(message.array(), 0, message.position()));
    }

    /** Ends the time limit, and gives the engine to whoever goes on with the socket. */
    SSLEngine handOver() throws IOException {
        socket.setSoTimeout(0);
        return engine;
    }

    private void writeRecord(ByteBuffer plain) throws IOException {
        ByteBuffer record = ByteBuffer.allocate(engine.getSession().getPacketBufferSize());
        checkOpen(engine.wrap(plain, record));
        socket.getOutputStream().write(record.array(), 0, record.position());
    }

    private ByteBuffer readRecord() throws IOException {
        ByteBuffer header = fill(ByteBuffer.allocate(HEADER_BYTES));
        if (header.get(0) < FIRST_RECORD_TYPE || header.get(0) > LAST_RECORD_TYPE) {
            throw new SSLException("The other side does not speak TLS");
        }
        int length = header.getChar(HEADER_BYTES - Character.BYTES);
        ByteBuffer record = fill(ByteBuffer.allocate(HEADER_BYTES + length).put(header));
        ByteBuffer plain = ByteBuffer.allocate(record.capacity());
        checkOpen(engine.unwrap(record, plain));
        return plain;
    }

    private ByteBuffer fill(ByteBuffer buffer) throws IOException {
        while (buffer.hasRemaining()) {
            long leftMillis = TimeUnit.NANOSECONDS.toMillis(deadlineNanos - System.nanoTime());
            if (leftMillis < 1) {
                throw new SocketTimeoutException("The handshake took over " + TIME_LIMIT_MILLIS + " ms");
            }
            socket.setSoTimeout((int) leftMillis);
            int count = socket.getInputStream().read(buffer.array(), buffer.position(), buffer.remaining());
            if (count < 0) {
                throw new EOFException("The other side hung up during the TLS handshake, as plain Hazelcast and"
                        + " a Penstock without TLS do");
            }
            buffer.position(buffer.position() + count);
        }
        return buffer.flip();
    }
}
