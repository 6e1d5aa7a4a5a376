package dev.penstock.engine.exchange;

import dev.penstock.operator.Batch;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** A channel within one process: a ring whose empty slots tell the sender that there is room. */
final class LocalChannel implements Channel {
    private final AtomicReferenceArray<@Nullable Batch> slots;
    private final Runnable wakeSender;
    private final Runnable wakeReceiver;
    private volatile boolean senderWaits;
    private int tail;
    private int head;

    LocalChannel(int capacity, Runnable wakeSender, Runnable wakeReceiver) {
        this.slots = new AtomicReferenceArray<>(capacity);
        this.wakeSender = wakeSender;
        this.wakeReceiver = wakeReceiver;
    }

    @Override
    public boolean offer(Batch batch) {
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

    @Override
    public @Nullable Batch poll() {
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
