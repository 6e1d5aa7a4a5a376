package dev.penstock.engine.exchange;

import dev.penstock.plan.Batch;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** A bounded queue of batches from one task to one other. Each side wakes the other when it may be waiting. */
public final class Channel {
    private final AtomicReferenceArray<@Nullable Batch> slots;
    private final Runnable wakeSender;
    private final Runnable wakeReceiver;
    private volatile boolean senderWaits;
    private int tail;
    private int head;

    /** Creates an empty channel. */
    public Channel(int capacity, Runnable wakeSender, Runnable wakeReceiver) {
        this.slots = new AtomicReferenceArray<>(capacity);
        this.wakeSender = wakeSender;
        this.wakeReceiver = wakeReceiver;
    }

    /** Adds a batch, or returns false and wakes the sender when there is room. For the sender's thread. */
    boolean offer(Batch batch) {
        if (slots.get(tail) != null) {
            senderWaits = true;
            if (slots.get(tail) != null) {
                return false;
            }
        }
        slots.set(tail, batch);
        tail = tail + 1 == slots.length() ? 0 : tail + 1;
        wakeReceiver.run();
        return true;
    }

    /** Takes the oldest batch, if there is one. For the receiver's thread. */
    @Nullable
    Batch poll() {
        Batch batch = slots.get(head);
        if (batch != null) {
            slots.set(head, null);
            head = head + 1 == slots.length() ? 0 : head + 1;
            if (senderWaits) {
                senderWaits = false;
                wakeSender.run();
            }
        }
        return batch;
    }
}
