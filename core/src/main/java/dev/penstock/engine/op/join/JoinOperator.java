package dev.penstock.engine.op.join;

import dev.penstock.engine.memory.ItemSizes;
import dev.penstock.engine.memory.Partitions;
import dev.penstock.engine.memory.Spill;
import dev.penstock.engine.memory.Timed;
import dev.penstock.engine.table.HeapSize;
import dev.penstock.engine.table.JoinKeyTypes;
import dev.penstock.engine.table.Key;
import dev.penstock.operator.Batch;
import dev.penstock.operator.BatchReceiver;
import dev.penstock.operator.Flow;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.StateReader;
import dev.penstock.operator.StateWriter;
import dev.penstock.operator.Stateful;
import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Joins two bounded inputs. It keeps the batches of both until one ends. That side becomes a table, through which the
 * other then streams, so a large input joined to a small one is hardly kept at all.
 *
 * <p>When the budget is spent, everything goes to {@link Partitions} instead, and {@link SpilledJoin} joins them at the
 * end. A snapshot writes the same records. Items that have streamed through are gone by then: all that stays of them is
 * a record of each key that they matched, so that an outer join does not take its items for unmatched.
 */
final class JoinOperator implements BatchReceiver, Stateful {
    static final int LEFT = 0;
    static final int RIGHT = 1;
    static final int MATCHED_KEYS = 2;

    /** An item's place in a batch, and room for the batch not being full. */
    private static final int SLOT_BYTES = 28;

    private final JoinPairs.Kind kind;
    private final Prober prober;
    private final Spill spill;
    private final Flow flow;
    private final boolean timed;
    private final Partitions partitions;
    private final List<ArrayDeque<Batch>> kept = List.of(new ArrayDeque<>(), new ArrayDeque<>());
    private final ItemSizes keptSizes = new ItemSizes(SLOT_BYTES);
    private final JoinKeyTypes keyTypes;
    private final Key key = new Key();
    private boolean spilling;

    /** The side that ended first, if the join was not spilling then. */
    private @Nullable JoinTable table;

    private int tableSide;
    private boolean isTableSaved;

    /** What is left to emit after the end of both inputs. */
    private @Nullable SpilledJoin rest;

    JoinOperator(JoinPairs.Kind kind, Prober prober, Spill spill, OperatorContext context) {
        this.kind = kind;
        this.prober = prober;
        this.spill = spill;
        this.flow = context.flow();
        this.keyTypes = new JoinKeyTypes(context);
        this.timed = context.input().timed();
        this.partitions = new Partitions(spill, 3);
    }

    @Override
    public void consume(int side, Batch batch) {
        for (int index = batch.position == 0 ? 0 : batch.size; index < batch.size; index++) {
            keyTypes.check(side, key.set(batch, index));
        }
        if (timed && !(batch.items[0] instanceof Timed)) {
            for (int index = 0; index < batch.size; index++) {
                batch.items[index] = new Timed(batch.items[index], batch.timestamp(index));
            }
        }
        if (table != null) {
            prober.probe(batch, table, tableSide);
            return;
        }
        if (spilling) {
            write(side, batch, batch.position);
        } else {
            kept.get(side).add(batch);
            keptSizes.add(batch);
        }
        flow.take(batch.size - batch.position);
        batch.position = batch.size;
        report();
    }

    private void write(int side, Batch batch, int from) {
        for (int index = from; index < batch.size; index++) {
            partitions.write(side, key.set(batch, index), batch.items[index]);
        }
    }

    private void report() {
        if (!partitions.hold(keptSizes.totalBytes() + (table == null ? 0 : table.bytes())) && !spilling) {
            spilling = true;
            saveTable();
            table = null;
            spillKept();
        }
    }

    private void spillKept() {
        while (!flow.isExhausted() && spillOneBatch()) {}
    }

    /** Returns false if none was left. */
    private boolean spillOneBatch() {
        int side = kept.get(LEFT).isEmpty() ? RIGHT : LEFT;
        Batch batch = kept.get(side).pollFirst();
        if (batch != null) {
            write(side, batch, 0);
            flow.take(batch.size);
            keptSizes.remove(batch.size);
        }
        partitions.hold(keptSizes.totalBytes());
        return batch != null;
    }

    private void saveTable() {
        if (table != null) {
            if (!isTableSaved) {
                table.writeItems(partitions, tableSide);
                isTableSaved = true;
            }
            table.writeMatches(partitions, MATCHED_KEYS);
        }
    }

    @Override
    public void endInput(int side) {
        if (!spilling && table == null) {
            table = new JoinTable(0, new ItemSizes(HeapSize.REFERENCE_BYTES));
            tableSide = side;
            resume();
        }
    }

    @Override
    public void resume() {
        if (rest != null) {
            rest = rest.resume() ? null : rest;
        } else if (prober.drain() && catchUp()) {
            if (spilling) {
                spillKept();
            } else if (spill.isAsked()) {
                report();
            }
        }
    }

    /** Moves the kept batches into the table, and then through it. Returns true if none are left. */
    private boolean catchUp() {
        while (table != null && !flow.isExhausted()) {
            Batch batch = kept.get(tableSide).pollFirst();
            if (batch != null) {
                batch.position = 0;
                table.add(batch);
                keptSizes.remove(batch.size);
                flow.take(batch.size);
                report();
                continue;
            }
            batch = kept.get(1 - tableSide).peekFirst();
            if (batch == null) {
                break;
            }
            batch.position = batch.hasNext() ? batch.position : 0;
            prober.probe(batch, table, tableSide);
            if (!batch.hasNext()) {
                keptSizes.remove(kept.get(1 - tableSide).removeFirst().size);
                partitions.hold(keptSizes.totalBytes() + table.bytes());
            }
        }
        return !flow.isExhausted();
    }

    @Override
    public long outputWatermark(long inputWatermarkMillis) {
        return NO_TIME;
    }

    @Override
    public void end() {
        if (table != null) {
            partitions.clear();
        }
        rest = new SpilledJoin(kind, prober, partitions, flow, table, tableSide);
        table = null;
        spilling = true;
        resume();
    }

    @Override
    public void snapshot(StateWriter out) {
        if (table != null) {
            saveTable();
        } else if (!kept.get(LEFT).isEmpty() || !kept.get(RIGHT).isEmpty()) {
            spilling = true;
            while (spillOneBatch()) {}
        }
        partitions.snapshot(out);
    }

    @Override
    public void restore(StateReader in) throws Exception {
        partitions.restore(in);
        spilling = partitions.isWritten();
    }

    @Override
    public void close() {
        spill.close();
    }
}
