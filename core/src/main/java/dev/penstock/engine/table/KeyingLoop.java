package dev.penstock.engine.table;

import dev.penstock.jit.ColdPath;
import dev.penstock.plan.Batch;
import dev.penstock.plan.OperatorContext;

/** Template: applies a key function to the items of a batch. */
final class KeyingLoop implements Keying {
    private final KeyExtractor key;
    private final OperatorContext context;

    KeyingLoop(KeyExtractor key, OperatorContext context) {
        this.key = key;
        this.context = context;
    }

    @Override
    public Batch take(Batch items) {
        boolean timed = items.timestamps.length > 0;
        Batch keyed = new Batch(items.sender, items.size - items.position, timed, true);
        int size = 0;
        for (int index = items.position; index < items.size; index++) {
            Object item = items.items[index];
            try {
                key.extract(item);
            } catch (Throwable e) {
                ColdPath.report(context::failed, item, items.timestamp(index), e);
                continue;
            }
            key.copyTo(keyed, size);
            if (timed) {
                keyed.timestamps[size] = items.timestamps[index];
            }
            keyed.items[size++] = item;
        }
        items.position = items.size;
        keyed.size = size;
        return keyed;
    }
}
