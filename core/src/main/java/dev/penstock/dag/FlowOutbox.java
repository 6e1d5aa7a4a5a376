package dev.penstock.dag;

import static java.util.Objects.requireNonNull;

import dev.penstock.internal.Millis;
import dev.penstock.operator.Flow;
import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Receiver;
import java.lang.ref.SoftReference;
import java.util.Arrays;

/**
 * Passes a processor's output straight down the chain, and is full when the task's flow is.
 *
 * <p>The flow limits the number of items that a flood leaves waiting, but large ones could fill the heap first. So a flood
 * also holds a soft reference, which the JVM must clear before it throws {@code OutOfMemoryError}.
 */
final class FlowOutbox implements Outbox {
    private static final int EXCESS_BEFORE_WATCHING = 64;
    private static final int RESERVE_BYTES = 4 << 20;

    private final Receiver[] edges;
    private final boolean isSource;
    private final OperatorContext context;
    private final Flow flow;
    private SoftReference<byte[]> reserve = new SoftReference<>(null);
    private long excess;
    private boolean used;

    long timestamp = Operator.NO_TIME;
    long watermarkMillis = Operator.NO_TIME;

    FlowOutbox(int outputs, boolean isSource, OperatorContext context) {
        this.edges = new Receiver[outputs];
        Arrays.setAll(edges, context::output);
        this.isSource = isSource;
        this.context = context;
        this.flow = context.flow();
    }

    void beginCall(long outputTimestamp) {
        timestamp = outputTimestamp;
        excess = 0;
        used = false;
    }

    /** Whether the current call has added an item. */
    boolean wasUsed() {
        return used;
    }

    @Override
    public void add(Object item) {
        send(item, 0, edges.length);
    }

    @Override
    public void add(int ordinal, Object item) {
        if (ordinal < 0 || ordinal >= edges.length) {
            throw new IllegalArgumentException(
                    "There is no outbound edge with ordinal " + ordinal + ": the vertex has " + edges.length);
        }
        send(item, ordinal, ordinal + 1);
    }

    private void send(Object item, int fromOrdinal, int toOrdinal) {
        requireNonNull(item, "An outbox takes no null item");
        used = true;
        try {
            if (!flow.take()) {
                watchHeap();
            }
            for (int ordinal = fromOrdinal; ordinal < toOrdinal; ordinal++) {
                edges[ordinal].item(item, timestamp);
            }
        } catch (Flow.OverflowException e) {
            throw context.fatal(e); // The task remembers it, even if the processor swallows it.
        }
    }

    private void watchHeap() {
        if (++excess >= EXCESS_BEFORE_WATCHING && reserve.get() == null) {
            if (excess > EXCESS_BEFORE_WATCHING) {
                throw new Flow.OverflowException(excess);
            }
            reserve = new SoftReference<>(new byte[RESERVE_BYTES]);
        }
    }

    @Override
    public boolean isFull() {
        return flow.isExhausted();
    }

    @Override
    public void setTimestamp(long timestamp) {
        this.timestamp = Millis.timestamp(timestamp);
    }

    @Override
    public void addWatermark(long watermarkMillis) {
        if (!isSource) {
            throw new IllegalStateException("Only a source adds watermarks; other processors pass on those they get");
        }
        this.watermarkMillis = Math.max(this.watermarkMillis, Millis.timestamp(watermarkMillis));
    }
}
