package dev.penstock.engine.exchange;

import dev.penstock.operator.Batch;
import org.jspecify.annotations.Nullable;

/** A bounded queue of batches from one task to one other. Each side wakes the other when it may be waiting. */
public interface Channel {
    /** An empty channel between two tasks of one process, which passes batches by reference. */
    static Channel local(int capacity, Runnable wakeSender, Runnable wakeReceiver) {
        return new LocalChannel(capacity, wakeSender, wakeReceiver);
    }

    /** Adds a batch, or returns false and wakes the sender when there is room. For the sender's thread. */
    boolean offer(Batch batch);

    /** Takes the oldest batch, if there is one. For the receiver's thread. */
    @Nullable
    Batch poll();
}
