package dev.penstock.dag;

import dev.penstock.operator.Batch;
import dev.penstock.operator.Operator;
import org.jspecify.annotations.Nullable;

/** Shows a batch to a processor, and gives its output the timestamp of the item in hand. */
final class BatchInbox implements Inbox {
    private static final Batch NONE = new Batch(0, 0, false, false);

    private final FlowOutbox outbox;
    private Batch batch = NONE;
    private int lastSeen;

    /** The highest timestamp of any item that the processor has seen. */
    long latestMillis = Operator.NO_TIME;

    BatchInbox(FlowOutbox outbox) {
        this.outbox = outbox;
    }

    void open(Batch items) {
        batch = items;
        lastSeen = -1;
    }

    void close() {
        open(NONE);
    }

    /** The index of the item in hand, or -1 if this call has looked at none. */
    int lastSeen() {
        return lastSeen;
    }

    @Override
    public int size() {
        return batch.size - batch.position;
    }

    @Override
    public @Nullable Object peek() {
        if (!batch.hasNext()) {
            return null;
        }
        lastSeen = batch.position;
        outbox.timestamp = batch.timestamp(lastSeen);
        latestMillis = Math.max(latestMillis, outbox.timestamp);
        return batch.items[lastSeen];
    }

    @Override
    public @Nullable Object poll() {
        Object item = peek();
        batch.position += item == null ? 0 : 1;
        return item;
    }

    @Override
    public long timestamp() {
        return batch.timestamp(lastSeen < 0 ? batch.position : lastSeen);
    }
}
