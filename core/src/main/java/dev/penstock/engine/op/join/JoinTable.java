package dev.penstock.engine.op.join;

import dev.penstock.engine.memory.ItemSizes;
import dev.penstock.engine.memory.Partitions;
import dev.penstock.engine.table.Footprint;
import dev.penstock.engine.table.Key;
import dev.penstock.engine.table.KeyedRecords;
import dev.penstock.engine.table.KeyedTable;
import dev.penstock.operator.Batch;
import java.util.List;

/** The items of one side of a join by key, and for each key whether the other side has had it. */
final class JoinTable {
    private static final long UNMATCHED = 0;
    private static final long MATCHED = 1;
    private static final long MATCHED_AND_SPILLED = 2;

    final KeyedTable rows;
    private final Key key = new Key();
    private final ItemSizes sizes;

    /** {@code sizes} is shared with the tables before, since it learns how often to measure. */
    JoinTable(int expectedKeys, ItemSizes sizes) {
        this.rows = new KeyedTable(1, true, expectedKeys);
        this.sizes = sizes;
        sizes.reset();
    }

    /** Adds a batch. A record with only a key says that the key is matched already. */
    void add(Batch batch) {
        rows.prefetch(batch);
        for (int index = 0; index < batch.size; index++) {
            int slot = rows.slot(key.set(batch, index));
            Object item = batch.items[index];
            if (item == KeyedRecords.NO_ITEM) {
                match(slot);
            } else {
                Several.add(rows, slot, item);
            }
        }
        sizes.add(batch);
    }

    long bytes() {
        return Footprint.arrayBytes(rows) + sizes.totalBytes();
    }

    void match(int slot) {
        if (!isMatched(slot)) {
            rows.words()[rows.at(slot)] = MATCHED;
        }
    }

    boolean isMatched(int slot) {
        return rows.words()[rows.at(slot)] != UNMATCHED;
    }

    List<Object> items(int slot) {
        return Several.itemsOf(rows.value(slot));
    }

    /** The key with the most items. The table must not be empty. */
    Key commonestKey() {
        int commonest = rows.next(0);
        for (int slot = commonest; slot >= 0; slot = rows.next(slot + 1)) {
            commonest = items(slot).size() > items(commonest).size() ? slot : commonest;
        }
        return new Key().set(rows, commonest);
    }

    void writeItems(Partitions to, int side) {
        for (int slot = rows.next(0); slot >= 0; slot = rows.next(slot + 1)) {
            key.set(rows, slot);
            for (Object item : items(slot)) {
                to.write(side, key, item);
            }
        }
    }

    /** Writes the matched keys that it has not written before. */
    void writeMatches(Partitions to, int side) {
        for (int slot = rows.next(0); slot >= 0; slot = rows.next(slot + 1)) {
            if (rows.words()[rows.at(slot)] == MATCHED) {
                rows.words()[rows.at(slot)] = MATCHED_AND_SPILLED;
                to.write(side, key.set(rows, slot), KeyedRecords.NO_ITEM);
            }
        }
    }
}
