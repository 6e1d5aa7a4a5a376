package dev.penstock.engine.priority;

import static java.util.Objects.requireNonNull;

import dev.penstock.engine.table.JoinKeyTypes;
import dev.penstock.engine.table.Key;
import dev.penstock.engine.table.KeyedTable;
import dev.penstock.engine.table.Keying;
import dev.penstock.function.BiFn;
import dev.penstock.jit.ColdPath;
import dev.penstock.plan.Batch;
import dev.penstock.plan.BatchReceiver;
import dev.penstock.plan.Flow;
import dev.penstock.plan.OperatorContext;
import dev.penstock.plan.Receiver;
import dev.penstock.plan.StateReader;
import dev.penstock.plan.StateWriter;
import dev.penstock.plan.Stateful;
import dev.penstock.plan.step.HashJoinStep;
import org.jspecify.annotations.Nullable;

/** Template: looks items up in a table whose input has ended. */
final class HashJoinOperator implements BatchReceiver, Stateful {
    private final BiFn<Object, @Nullable Object, ?> function;
    private final boolean keepsUnmatched;
    private final Keying itemKeys;
    private final Keying rowKeys;
    private final JoinKeyTypes keyTypes;
    private final JoinTable table;
    private final boolean fillsTable;
    private final Receiver next;
    private final OperatorContext context;
    private final Flow flow;
    private final Key key = new Key();
    private boolean tableEnded;
    private Batch items = new Batch(0, 0, false, false);

    /** What the table holds for each of the items. */
    private Object[] matches = {};

    private boolean anyHasSeveral;

    /** How many of the current item's rows it has been joined with. */
    private int cursor;

    HashJoinOperator(
            HashJoinStep step,
            BiFn<Object, @Nullable Object, ?> function,
            Keying itemKeys,
            JoinTable table,
            Receiver next,
            OperatorContext context) {
        this.function = function;
        this.keepsUnmatched = step.keepsUnmatched();
        this.itemKeys = itemKeys;
        this.rowKeys = Keying.of(step.tableKey(), context);
        this.keyTypes = new JoinKeyTypes(context);
        this.table = table;
        this.fillsTable = context.localIndex() == 0;
        this.next = next;
        this.context = context;
        this.flow = context.flow();
    }

    @Override
    public void consume(int ordinal, Batch batch) {
        if (ordinal == HashJoinStep.ITEMS) {
            lookUp(itemKeys.take(batch));
            probe();
        } else if (fillsTable) {
            fill(rowKeys.take(batch));
        } else {
            batch.position = batch.size;
        }
    }

    private void fill(Batch rows) {
        table.rows.prefetch(rows);
        for (int index = 0; index < rows.size; index++) {
            keyTypes.check(HashJoinStep.TABLE, key.set(rows, index));
            table.add(key, rows.items[index]);
            flow.take();
        }
    }

    @Override
    public void endInput(int ordinal) {
        if (ordinal == HashJoinStep.TABLE) {
            tableEnded = true;
            if (fillsTable) {
                table.complete();
            } else {
                table.whenComplete(context::wake);
            }
            resume();
        }
    }

    /** Every row has been sent to the task that fills the table by the time another sees their end, so the wait is short. */
    @Override
    public void resume() {
        if (tableEnded && !table.isComplete()) {
            flow.stop();
        } else {
            probe();
        }
    }

    /**
     * Finds the rows of a whole batch before any is joined. Each of the three passes touches one kind of memory (slots,
     * keys, rows) in a short loop, so that its cache misses overlap.
     */
    private void lookUp(Batch batch) {
        KeyedTable rows = table.rows;
        Object[] found = new Object[batch.size];
        rows.prefetch(batch);
        for (int index = 0; index < found.length; index++) {
            int slot = rows.find(key.set(batch, index));
            if (slot < 0) {
                keyTypes.check(HashJoinStep.ITEMS, key);
            }
            found[index] = slot < 0 ? JoinTable.NO_ROW : requireNonNull(rows.value(slot));
        }
        boolean several = false;
        for (Object match : found) {
            several |= match instanceof JoinTable.Several;
        }
        items = batch;
        matches = found;
        anyHasSeveral = several;
    }

    private void probe() {
        Batch batch = items;
        while (batch.hasNext() && flow.take()) {
            int index = batch.position;
            Object row = matches[index];
            if (anyHasSeveral && row instanceof JoinTable.Several several) {
                row = several.rows().get(cursor++);
                cursor = cursor == several.rows().size() ? 0 : cursor;
            }
            batch.position = cursor == 0 ? index + 1 : index;
            if (row != JoinTable.NO_ROW || keepsUnmatched) {
                join(batch.items[index], row == JoinTable.NO_ROW ? null : row, batch.timestamp(index));
            }
        }
    }

    @SuppressWarnings("NullAway") // It does not see that the function's second parameter is nullable.
    private void join(Object item, @Nullable Object row, long timestamp) {
        Object result;
        try {
            result = function.apply(item, row);
        } catch (Throwable e) {
            ColdPath.report(context::failed, item, timestamp, e);
            return;
        }
        if (result != null) {
            next.item(result, timestamp);
        }
    }

    @Override
    public void snapshot(StateWriter out) throws Exception {
        if (context.index() == 0) {
            table.snapshot(out);
        }
    }

    @Override
    public void restore(StateReader in) throws Exception {
        if (fillsTable) {
            table.restore(in);
            for (int slot = table.rows.next(0); slot >= 0; slot = table.rows.next(slot + 1)) {
                keyTypes.check(HashJoinStep.TABLE, key.set(table.rows, slot));
            }
        }
    }
}
