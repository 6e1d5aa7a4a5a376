package dev.penstock.engine.op.join;

import dev.penstock.engine.table.JoinKeyTypes;
import dev.penstock.engine.table.Key;
import dev.penstock.engine.table.KeyedTable;
import dev.penstock.engine.table.Keying;
import dev.penstock.engine.table.Lookahead;
import dev.penstock.function.BiFn;
import dev.penstock.jit.ColdPath;
import dev.penstock.operator.Batch;
import dev.penstock.operator.BatchReceiver;
import dev.penstock.operator.Flow;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Receiver;
import dev.penstock.operator.StateReader;
import dev.penstock.operator.StateWriter;
import dev.penstock.operator.Stateful;
import org.jspecify.annotations.Nullable;

/** Template: looks items up in a table whose input has ended. */
final class HashJoinOperator implements BatchReceiver, Stateful {
    private final BiFn<Object, @Nullable Object, ?> function;
    private final boolean keepsUnmatched;
    private final Keying itemKeys;
    private final Keying rowKeys;
    private final JoinKeyTypes keyTypes;
    private final HashJoinTable table;
    private final Lookahead lookahead;
    private final boolean fillsTable;
    private final Receiver next;
    private final OperatorContext context;
    private final Flow flow;
    private final Key key = new Key();
    private boolean tableEnded;
    private Batch items = new Batch(0, 0, false, false);

    /** How many of the current item's rows it has been joined with. */
    private int cursor;

    HashJoinOperator(
            HashJoinStep step,
            BiFn<Object, @Nullable Object, ?> function,
            Keying itemKeys,
            HashJoinTable table,
            Receiver next,
            OperatorContext context) {
        this.function = function;
        this.keepsUnmatched = step.keepsUnmatched();
        this.itemKeys = itemKeys;
        this.rowKeys = Keying.of(step.tableKey(), context);
        this.keyTypes = new JoinKeyTypes(context);
        this.table = table;
        this.lookahead = new Lookahead(table.rows);
        this.fillsTable = context.localIndex() == 0;
        this.next = next;
        this.context = context;
        this.flow = context.flow();
    }

    @Override
    public void consume(int ordinal, Batch batch) {
        if (ordinal == HashJoinStep.ITEMS) {
            items = itemKeys.take(batch);
            lookahead.prepare(items);
            probe();
        } else if (fillsTable) {
            fill(rowKeys.take(batch));
        } else {
            batch.position = batch.size;
        }
    }

    private void fill(Batch rows) {
        table.rows.admit(rows);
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

    private void probe() {
        Batch batch = items;
        KeyedTable rows = table.rows;
        while (batch.hasNext() && flow.take()) {
            int index = batch.position;
            int slot = lookahead.find(key.set(batch, index), index);
            Object row = slot < 0 ? null : rows.value(slot);
            if (row == null) {
                keyTypes.check(HashJoinStep.ITEMS, key);
            } else if (row instanceof Several several) {
                row = several.items().get(cursor++);
                cursor = cursor == several.items().size() ? 0 : cursor;
            }
            batch.position = cursor == 0 ? index + 1 : index;
            if (row != null || keepsUnmatched) {
                join(batch.items[index], row, batch.timestamp(index));
            }
        }
    }

    @SuppressWarnings("NullAway") // It does not see that the function's second parameter is nullable.
    private void join(Object item, @Nullable Object row, long timestamp) {
        Object result;
        try {
            result = function.apply(item, row);
        } catch (Throwable e) {
            ColdPath.report(context::failed, item, e);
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
