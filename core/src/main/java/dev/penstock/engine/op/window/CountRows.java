package dev.penstock.engine.op.window;

import dev.penstock.engine.store.RowFormat;
import dev.penstock.engine.table.Key;
import dev.penstock.engine.table.Lookahead;
import java.util.ArrayDeque;

/** The rows of {@link CountOperator}: a key's {@link ItemCounts}, and a deque with the accumulator of each of its slices. */
record CountRows() implements RowFormat {
    @Override
    public int width() {
        return ItemCounts.WIDTH;
    }

    @Override
    public long touch(Lookahead rows, int count) {
        long touched = 0;
        for (int i = 0; i < count; i++) {
            touched += rows.value(i) instanceof ArrayDeque<?> slices && slices.peekLast() instanceof Key ? 1 : 0;
        }
        return touched;
    }
}
