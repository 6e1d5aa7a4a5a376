package dev.penstock.engine.op.aggregate;

import dev.penstock.engine.exchange.Partial;
import dev.penstock.engine.memory.BlockReader;
import dev.penstock.engine.memory.Part;
import dev.penstock.engine.memory.Partitions;
import dev.penstock.engine.memory.Spill;
import dev.penstock.engine.store.KeyedStore;
import dev.penstock.engine.store.RowFormat;
import dev.penstock.engine.table.Fold;
import dev.penstock.engine.table.Footprint;
import dev.penstock.engine.table.KeyedRecords;
import dev.penstock.engine.table.Rows;
import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.StateReader;
import dev.penstock.operator.StateWriter;
import org.jspecify.annotations.Nullable;

/**
 * The table of a bounded aggregate. When it outgrows the budget its rows are spilled and it starts again, empty. At the
 * end the rows of one part after another are combined, oldest first.
 */
public final class Accumulators {
    private static final String ROWS = "accumulators";

    /** Only keys with one and the same 64-bit hash stay together for longer. */
    private static final int MAX_DEPTH = 16;

    private final Fold fold;
    private final OperatorContext context;
    private final Footprint footprint = new Footprint();
    private final @Nullable Spill spill;
    private final @Nullable Partitions partitions;
    private KeyedStore table;
    private @Nullable BlockReader reader;
    private int depth;

    /** The next slot to spill, or -1. */
    private int spillCursor = -1;

    /** Creates an empty table. Unless it {@code spills}, it stays on the heap, and never combines accumulators. */
    public Accumulators(Fold fold, boolean spills, OperatorContext context) {
        this.fold = fold;
        this.context = context;
        this.spill = spills ? Spill.of(context) : null;
        this.partitions = spill == null ? null : new Partitions(spill, 1);
        this.table = new KeyedStore(RowFormat.of(fold));
    }

    /** The rows in memory. Any other method may replace the table. */
    public KeyedStore table() {
        return table;
    }

    /** Says that the table has taken this many items or rows, and spills it if it must go. */
    public void grown(long inputs) {
        if (partitions != null
                && !partitions.hold(footprint.after(inputs, table))
                && table.size() > 1
                && depth < MAX_DEPTH) {
            spillCursor = 0;
            spillRows(partitions);
        }
    }

    /** Before the end of the input, goes on spilling, or begins to if others need the memory. */
    public void resume() {
        if (partitions != null && spillCursor >= 0) {
            spillRows(partitions);
        } else if (spill != null && spill.isAsked()) {
            grown(0);
        }
    }

    private void spillRows(Partitions to) {
        spillCursor = to.write(table, spillCursor, context.flow());
        if (spillCursor < 0) {
            replaceTable(table.size());
            to.hold(footprint.after(0, table));
        }
    }

    private void replaceTable(int expectedSize) {
        table.clear(); // Lets the old table go before the new one is allocated.
        table = new KeyedStore(RowFormat.of(fold), expectedSize);
        footprint.reset();
    }

    /** After the end of the input, works while the flow allows. Returns true once the table's rows are complete. */
    public boolean complete() {
        while (partitions != null && !context.flow().isExhausted()) {
            if (spillCursor >= 0) {
                spillRows(partitions);
            } else if (reader != null && reader.hasMore()) {
                Rows rows = KeyedRecords.readRows(reader.next(), table);
                new Partial(Operator.NO_TIME, rows).mergeInto(table, fold, context);
                if (reader.hasMore()) {
                    grown(rows.size());
                }
            } else if (!partitions.isWritten()) {
                return true;
            } else if (table.size() > 0) {
                spillCursor = 0;
            } else {
                nextPart();
            }
        }
        return partitions == null;
    }

    /** Drops the table's rows. Returns true if those of more keys are to be {@linkplain #complete completed}. */
    public boolean nextPart() {
        Part part = partitions == null ? null : partitions.next();
        replaceTable(part == null ? 0 : table.size());
        reader = partitions == null || part == null ? null : partitions.reader(part, 0);
        depth = part == null ? 0 : part.depth();
        if (part == null && spill != null) {
            spill.hold(0);
        }
        return part != null;
    }

    /** Saves the table and the spilled rows. */
    public void snapshot(StateWriter out) throws Exception {
        table.savedAs(ROWS).snapshot(out);
        if (partitions != null) {
            partitions.snapshot(out);
        }
    }

    /** Reads this task's share back. */
    public void restore(StateReader in) throws Exception {
        table.savedAs(ROWS).restore(in);
        if (partitions != null) {
            partitions.restore(in);
            grown(table.size());
        }
    }

    /** Gives back the memory and deletes the files. */
    public void close() {
        if (spill != null) {
            spill.close();
        }
    }
}
