package dev.penstock.io.writeahead;

/**
 * How many bytes of records go into a writer's next transaction. Each commit stalls the writer, but a server aborts a
 * transaction that lasts too long, so the size follows the server's speed, towards one to four seconds of work.
 */
final class TransactionSize {
    private static final int LEAST_BYTES = 4 << 20;
    private static final int FACTOR = 4;
    private static final long QUICK_MILLIS = 1000;

    private final int maxBytes;
    private long bytes = LEAST_BYTES;

    TransactionSize(int maxBytes) {
        this.maxBytes = maxBytes;
    }

    long bytes() {
        return Math.min(bytes, maxBytes);
    }

    /** Learns how long a transaction took. One that was not {@code full} says nothing for a larger size. */
    void took(long millis, boolean full) {
        if (millis > FACTOR * QUICK_MILLIS) {
            bytes = Math.max(LEAST_BYTES, bytes() / FACTOR);
        } else if (full && millis < QUICK_MILLIS) {
            bytes = FACTOR * bytes();
        }
    }
}
