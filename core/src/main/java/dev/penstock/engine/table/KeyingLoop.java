package dev.penstock.engine.table;

import dev.penstock.jit.ColdPath;
import dev.penstock.operator.Batch;
import dev.penstock.operator.OperatorContext;

/** Template: applies a key function to the items of a batch. */
final class KeyingLoop implements Keying {
    private final KeyExtractor key;
    private final OperatorContext context;
    private long[] keyWords = {};

    KeyingLoop(KeyExtractor key, OperatorContext context) {
        this.key = key;
        this.context = context;
    }

    @Override
    public Batch take(Batch items) {
        if (keyWords.length < 2 * items.size) {
            keyWords = new long[2 * items.size];
        }
        Batch keyed = new Batch(items, keyWords);
        int size = 0;
        for (int index = items.position; index < items.size; index++) {
            Object item = items.items[index];
            try {
                key.extract(item);
            } catch (Throwable e) {
                ColdPath.report(context::failed, item, e);
                continue;
            }
            if (size != index) {
                keyed.move(index, size);
            }
            key.copyTo(keyed, size++);
        }
        items.position = items.size;
        keyed.size = size;
        return keyed;
    }
}
