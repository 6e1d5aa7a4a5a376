package dev.penstock.engine.exchange;

import dev.penstock.codec.key.KeyTypes;
import dev.penstock.engine.table.Key;
import dev.penstock.operator.Batch;

/** Checks the keys that reach a restored task against those it was saved with: all at first, and then one in each batch. */
final class KeyTypeCheck {
    private final KeyTypes saved;
    private final Key key = new Key();
    private int left = KeyTypes.CHECKED_KEYS;

    KeyTypeCheck(KeyTypes saved) {
        this.saved = saved;
    }

    void check(Batch batch) {
        if (batch.keyWords.length == 0) {
            return;
        }
        left = Math.max(left, 1);
        for (int index = 0; index < batch.size && left > 0; index++) {
            if (batch.items[index] instanceof Partial partial) {
                for (int row = 0; row < partial.rows().size() && left > 0; row++, left--) {
                    saved.check(key.set(partial.rows(), row).get());
                }
            } else if (batch.keyWords[2 * index + 1] != 0) {
                saved.check(key.set(batch, index).get());
                left--;
            }
        }
    }
}
