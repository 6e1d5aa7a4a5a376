package dev.penstock.engine.op.join;

import static java.util.Objects.requireNonNull;

import dev.penstock.engine.memory.BlockReader;
import dev.penstock.engine.memory.ItemSizes;
import dev.penstock.engine.memory.Part;
import dev.penstock.engine.memory.Partitions;
import dev.penstock.engine.table.HeapSize;
import dev.penstock.engine.table.Key;
import dev.penstock.engine.table.KeyedRecords;
import dev.penstock.operator.Batch;
import dev.penstock.operator.Flow;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a join does after its inputs have ended. For each spilled part, the smaller side is loaded into a table, the
 * other streams through it, and the table's unmatched items follow. A table that outgrows the budget has its part
 * divided, with its commonest key apart. The two sides of one key are paired straight from disk, so no skew is too much.
 */
final class SpilledJoin {
    private enum Phase {
        LOAD_MATCHED_KEYS,
        LOAD_TABLE,
        PROBE,
        EMIT_UNMATCHED,
        DONE
    }

    private final JoinPairs.Kind kind;
    private final Prober prober;
    private final Partitions partitions;
    private final Flow flow;
    private final ItemSizes sizes = new ItemSizes(HeapSize.REFERENCE_BYTES);
    private final Key key = new Key();
    private Phase phase = Phase.EMIT_UNMATCHED;
    private JoinTable table;
    private int tableSide;
    private @Nullable Part part;
    private @Nullable BlockReader reader;
    private @Nullable Batch probing;
    private int slot;

    /** Starts with the unmatched items of the table that the join has streamed through, if it has one. */
    SpilledJoin(
            JoinPairs.Kind kind,
            Prober prober,
            Partitions partitions,
            Flow flow,
            @Nullable JoinTable streamedThrough,
            int tableSide) {
        this.kind = kind;
        this.prober = prober;
        this.partitions = partitions;
        this.flow = flow;
        this.table = streamedThrough != null ? streamedThrough : new JoinTable(0, sizes);
        this.tableSide = tableSide;
    }

    /** Works while the flow allows, and says whether everything is emitted. */
    boolean resume() {
        while (prober.drain()) {
            if (phase == Phase.DONE) {
                return true;
            } else if (phase == Phase.EMIT_UNMATCHED) {
                nextUnmatched();
            } else if (probing != null && probing.hasNext()) {
                prober.probe(probing, table, tableSide);
            } else if (requireNonNull(reader).hasMore()) {
                take(KeyedRecords.readItems(reader.next()));
            } else if (phase == Phase.PROBE) {
                phase = Phase.EMIT_UNMATCHED;
                slot = 0;
            } else {
                enter(phase == Phase.LOAD_MATCHED_KEYS ? Phase.LOAD_TABLE : Phase.PROBE);
            }
        }
        return false;
    }

    private void enter(Phase reading) {
        phase = reading;
        reader = partitions.reader(requireNonNull(part), side());
    }

    private int side() {
        return phase == Phase.LOAD_MATCHED_KEYS
                ? JoinOperator.MATCHED_KEYS
                : phase == Phase.LOAD_TABLE ? tableSide : 1 - tableSide;
    }

    private void take(Batch batch) {
        if (partitions.isWritten()) {
            for (int index = 0; index < batch.size; index++) {
                partitions.write(side(), key.set(batch, index), batch.items[index]);
            }
            flow.take(batch.size);
        } else if (phase == Phase.PROBE) {
            probing = batch;
        } else {
            table.add(batch);
            flow.take(batch.size);
            if (!partitions.hold(table.bytes())) {
                partitions.isolate(table.commonestKey());
                table.writeItems(partitions, tableSide);
                table.writeMatches(partitions, JoinOperator.MATCHED_KEYS);
                table = new JoinTable(0, sizes);
            }
        }
    }

    private void nextUnmatched() {
        flow.take();
        slot = kind.keepsUnmatched(tableSide == JoinOperator.LEFT) ? table.rows.next(slot) : -1;
        if (slot < 0) {
            nextPart();
            return;
        }
        if (!table.isMatched(slot)) {
            prober.start(table.items(slot), tableSide, List.of());
        }
        slot++;
    }

    private void nextPart() {
        Part next = partitions.next();
        int expectedKeys = part == null || next == null ? 0 : table.rows.size();
        part = next;
        table = new JoinTable(expectedKeys, sizes);
        slot = 0;
        partitions.hold(0);
        if (next == null) {
            phase = Phase.DONE;
        } else if (!next.oneKey()) {
            boolean leftIsSmaller = next.bytes(JoinOperator.LEFT) < next.bytes(JoinOperator.RIGHT);
            tableSide = leftIsSmaller ? JoinOperator.LEFT : JoinOperator.RIGHT;
            enter(Phase.LOAD_MATCHED_KEYS);
        } else if (next.bytes(JoinOperator.MATCHED_KEYS) == 0
                || (next.bytes(JoinOperator.LEFT) > 0 && next.bytes(JoinOperator.RIGHT) > 0)) {
            prober.start(items(next, JoinOperator.LEFT), JoinOperator.LEFT, items(next, JoinOperator.RIGHT));
        }
    }

    private Iterable<Object> items(Part ofOneKey, int side) {
        return () -> new Iterator<>() {
            private final BlockReader blocks = partitions.reader(ofOneKey, side);
            private Batch batch = new Batch(0, 0, false, false);

            @Override
            public boolean hasNext() {
                return batch.hasNext() || blocks.hasMore();
            }

            @Override
            public Object next() {
                if (!batch.hasNext()) {
                    batch = KeyedRecords.readItems(blocks.next());
                }
                return batch.items[batch.position++];
            }
        };
    }
}
