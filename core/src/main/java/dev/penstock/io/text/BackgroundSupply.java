package dev.penstock.io.text;

import dev.penstock.io.ConnectorContext;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Reads a stream that may wait for ever, such as a pipe or a socket, on a thread of its own, a few chunks ahead. */
public final class BackgroundSupply implements ByteSupply {
    private static final int CHUNK_BYTES = 64 << 10;

    /** Opening a named pipe that has no writer cannot be interrupted, so closing does not wait for that. */
    private static final long STOP_TIMEOUT_MILLIS = 500;

    private final BlockingQueue<byte[]> chunks = new ArrayBlockingQueue<>(16);
    private final Thread thread;
    private ByteBuffer current = ByteBuffer.allocate(0);
    private volatile @Nullable Throwable failure;
    private volatile boolean ended;

    /** Starts reading. The stream that {@code opener} gives must answer to an interrupt. */
    public BackgroundSupply(Callable<InputStream> opener, ConnectorContext context) {
        thread = new Thread(() -> pump(opener, context), "penstock-input-" + context.stageName());
        thread.setDaemon(true);
        thread.start();
    }

    private void pump(Callable<InputStream> opener, ConnectorContext context) {
        byte[] buffer = new byte[CHUNK_BYTES];
        try (InputStream stream = opener.call()) {
            for (int count = stream.read(buffer); count >= 0; count = stream.read(buffer)) {
                chunks.put(Arrays.copyOf(buffer, count));
                context.wake();
            }
        } catch (Throwable e) {
            failure = e;
        }
        ended = true;
        context.wake();
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (!current.hasRemaining()) {
            boolean nothingFollows = ended;
            byte[] chunk = chunks.poll();
            if (chunk == null) {
                return nothingFollows ? end() : 0;
            }
            current = ByteBuffer.wrap(chunk);
        }
        int count = Math.min(length, current.remaining());
        current.get(into, offset, count);
        return count;
    }

    private int end() throws IOException {
        Throwable cause = failure;
        if (cause != null) {
            throw cause instanceof IOException known ? known : new IOException(cause);
        }
        return -1;
    }

    @Override
    public void close() {
        thread.interrupt();
        boolean interrupted = Thread.interrupted();
        try {
            thread.join(STOP_TIMEOUT_MILLIS);
        } catch (InterruptedException e) {
            interrupted = true;
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
