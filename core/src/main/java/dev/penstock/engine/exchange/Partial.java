package dev.penstock.engine.exchange;

import dev.penstock.engine.table.Fold;
import dev.penstock.engine.table.Key;
import dev.penstock.engine.table.KeyedTable;
import dev.penstock.engine.table.Rows;
import dev.penstock.operator.OperatorContext;
import org.jspecify.annotations.Nullable;

/**
 * Accumulators that a sender has folded, on their way to the task that owns their keys. It travels as one item.
 *
 * @param sliceMillis the start of the window slice that they belong to, if they belong to one
 */
public record Partial(long sliceMillis, Rows rows) {
    private static final int MAX_ROWS = 1024;

    /** Sends every row of a table to its owner. The table must not be used afterwards. */
    public static void send(Rows table, long sliceMillis, Outlet outlet) {
        // Twice a fair share, so that most receivers get one list and the lists together stay as small as the table.
        int capacity = Math.min(MAX_ROWS, Math.min(table.size(), 2 * table.size() / outlet.receivers() + 8));
        Rows[] lists = new Rows[outlet.receivers()];
        for (int slot = table.next(0); slot >= 0; slot = table.next(slot + 1)) {
            int owner = outlet.owner(table.group(slot));
            if (lists[owner] == null || lists[owner].size() == capacity) {
                sendList(lists[owner], owner, sliceMillis, outlet);
                lists[owner] = table.newList(capacity);
            }
            lists[owner].append(table, slot);
        }
        for (int owner = 0; owner < lists.length; owner++) {
            sendList(lists[owner], owner, sliceMillis, outlet);
        }
    }

    private static void sendList(@Nullable Rows list, int owner, long sliceMillis, Outlet outlet) {
        if (list != null) {
            outlet.sendAlone(owner, new Partial(sliceMillis, list));
        }
    }

    /** Adds these accumulators to a table. A failure names the key, since the items are gone. */
    public void mergeInto(KeyedTable table, Fold fold, OperatorContext context) {
        Key key = new Key();
        table.prefetch(rows);
        for (int row = 0; row < rows.size(); row++) {
            context.flow().take();
            try {
                fold.absorb(table, table.slot(key.set(rows, row)), rows, row);
            } catch (Throwable e) {
                context.failed(key.get(), e);
            }
        }
    }
}
