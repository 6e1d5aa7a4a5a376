package dev.penstock.engine.op.aggregate;

import dev.penstock.engine.memory.BlockReader;
import dev.penstock.engine.memory.Part;
import dev.penstock.engine.memory.Partitions;
import dev.penstock.engine.memory.Spill;
import dev.penstock.engine.memory.Timed;
import dev.penstock.engine.store.KeyedStore;
import dev.penstock.engine.store.RowFormat;
import dev.penstock.engine.table.Footprint;
import dev.penstock.engine.table.Key;
import dev.penstock.engine.table.KeyedRecords;
import dev.penstock.operator.Batch;
import dev.penstock.operator.BatchReceiver;
import dev.penstock.operator.Flow;
import dev.penstock.operator.Receiver;
import dev.penstock.operator.StateReader;
import dev.penstock.operator.StateWriter;
import dev.penstock.operator.Stateful;
import org.jspecify.annotations.Nullable;

/**
 * Template: emits the first item of each key at once, for as long as the keys fit in memory. Then it spills the keys, and
 * behind them the items that follow, and goes through them a part at a time when the input has ended.
 */
final class BoundedDistinctOperator implements BatchReceiver, Stateful {
    private static final String SEEN = "seen";

    /** While items are spilled the table only catches repeats that are close together, so it may as well stay cached. */
    private static final int MAX_RECENT_KEYS = 1 << 14;

    private final Spill spill;
    private final Receiver next;
    private final Flow flow;
    private final Partitions partitions;
    private final Footprint footprint = new Footprint();
    private final Key key = new Key();
    private KeyedStore seen = new KeyedStore(RowFormat.ofKeys());
    private boolean finishing;

    /** The next slot of the table to spill, or -1. */
    private int spillCursor = -1;

    private @Nullable BlockReader reader;
    private @Nullable Batch reread;

    BoundedDistinctOperator(Spill spill, Receiver next, Flow flow) {
        this.spill = spill;
        this.next = next;
        this.flow = flow;
        this.partitions = new Partitions(spill, 1);
    }

    @Override
    public void consume(int ordinal, Batch batch) {
        int keysBefore = seen.size();
        boolean deferring = partitions.isWritten();
        seen.admit(batch);
        while (batch.hasNext() && flow.take()) {
            int index = batch.position++;
            if (seen.add(key.set(batch, index))) {
                Object item = batch.items[index];
                long timestamp = batch.timestamp(index);
                if (deferring) {
                    partitions.write(0, key, timestamp == NO_TIME ? item : new Timed(item, timestamp));
                } else if (item instanceof Timed timed) {
                    next.item(timed.item(), timed.timestamp());
                } else if (item != KeyedRecords.NO_ITEM) {
                    next.item(item, timestamp);
                }
            }
        }
        grown(seen.size() - keysBefore);
    }

    private void grown(int keys) {
        boolean fits = partitions.hold(footprint.after(keys, seen));
        if (partitions.isWritten()) {
            if (!fits || seen.size() > MAX_RECENT_KEYS) {
                forgetKeys(0);
            }
        } else if (!fits && seen.size() > 1) {
            if (finishing) {
                partitions.isolate(new Key().set(seen, seen.next(0))); // So that every division makes progress.
            }
            spillCursor = seen.next(0);
            spillKeys();
        }
    }

    private void spillKeys() {
        while (spillCursor >= 0 && flow.take()) {
            partitions.write(0, key.set(seen, spillCursor), KeyedRecords.NO_ITEM);
            spillCursor = seen.next(spillCursor + 1);
            if (spillCursor < 0) {
                forgetKeys(0);
            }
        }
    }

    private void forgetKeys(int expectedKeys) {
        seen = new KeyedStore(RowFormat.ofKeys(), expectedKeys);
        footprint.reset();
        partitions.hold(0);
    }

    @Override
    public long outputWatermark(long inputWatermarkMillis) {
        return finishing || partitions.isWritten() ? NO_TIME : inputWatermarkMillis;
    }

    @Override
    public void end() {
        finishing = true;
        resume();
    }

    @Override
    public void resume() {
        spillKeys();
        if (!finishing && spillCursor < 0 && spill.isAsked()) {
            grown(0);
        }
        while (finishing && !flow.isExhausted()) {
            if (reread != null && reread.hasNext()) {
                consume(0, reread);
            } else if (reader != null && reader.hasMore()) {
                reread = KeyedRecords.readItems(reader.next());
            } else {
                Part part = partitions.next();
                forgetKeys(reader == null || part == null ? 0 : seen.size());
                reader = part == null ? null : partitions.reader(part, 0);
                finishing = part != null;
            }
        }
    }

    @Override
    public void snapshot(StateWriter out) throws Exception {
        if (!partitions.isWritten()) {
            seen.savedAs(SEEN).snapshot(out);
        }
        partitions.snapshot(out);
    }

    /** Some former tasks may have spilled and others not. A key group is in the blocks or in the table, never in both. */
    @Override
    public void restore(StateReader in) throws Exception {
        seen.savedAs(SEEN).restore(in);
        partitions.restore(in);
        if (partitions.isWritten()) {
            spillCursor = seen.next(0);
        } else {
            grown(seen.size());
        }
    }

    @Override
    public void close() {
        spill.close();
    }
}
