package dev.penstock.engine.table;

import dev.penstock.operator.Batch;
import dev.penstock.operator.OperatorContext;
import org.jspecify.annotations.Nullable;

/** Template: the one {@link DelayedFold}. */
final class DelayedFoldLoop implements DelayedFold {
    private static final int WAITING_ITEMS = 256;

    private final Key key;
    private final Fold fold;
    private final OperatorContext context;
    private final Key waitingKey = new Key();
    private @Nullable Batch waiting;

    DelayedFoldLoop(Key key, Fold fold, OperatorContext context) {
        this.key = key;
        this.fold = fold;
        this.context = context;
    }

    @Override
    public void add(KeyedTable table, Object item) {
        if (waiting == null) {
            waiting = new Batch(0, WAITING_ITEMS, false, true);
        }
        key.copyTo(waiting, waiting.size);
        waiting.items[waiting.size++] = item;
        if (waiting.size == WAITING_ITEMS) {
            drain(table);
        }
    }

    @Override
    public void drain(KeyedTable table) {
        Batch batch = waiting;
        if (batch == null) {
            return;
        }
        waiting = null;
        table.prefetch(batch);
        for (int index = 0; index < batch.size; index++) {
            try {
                fold.accumulate(table, waitingKey.set(batch, index), batch.items[index]);
            } catch (Throwable e) {
                context.failedAfterWaiting(batch.items[index], e);
            }
        }
    }
}
