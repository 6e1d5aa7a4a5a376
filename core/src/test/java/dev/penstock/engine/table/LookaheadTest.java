package dev.penstock.engine.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.penstock.operator.Batch;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LookaheadTest {
    private static final int KEYS = 40_000;

    private final Random random = new Random(1);
    private final KeyedTable table = new KeyedTable(1, true);
    private final Lookahead lookahead = new Lookahead(table);
    private final Key key = new Key();

    @Test
    void findsWhatTheTableFindsWhileThatGrowsAndShrinks() {
        int prepared = 0;
        for (int round = 0; round < 400; round++) {
            Batch batch = randomBatch();
            int items = lookahead.prepare(batch);
            prepared += items;
            for (int i = 0; i < items; i++) {
                int slot = table.find(key.set(batch, i));
                assertEquals(slot < 0 ? null : table.value(slot), lookahead.value(i));
            }
            for (int i = 0; i < batch.size; i++) {
                int slot = lookahead.find(key.set(batch, i), i);
                assertEquals(table.find(key), slot);
                if (round < 100) {
                    table.setValue(table.slot(key), key.get());
                } else if (slot >= 0) {
                    table.remove(slot);
                }
            }
        }
        assertThat(prepared).isGreaterThan(KEYS);
        assertThat(table.size()).isLessThan(KEYS / 20);
    }

    private Batch randomBatch() {
        Batch batch = new Batch(0, 1 + random.nextInt(1000), false, true);
        while (batch.size < batch.items.length) {
            long number = random.nextInt(KEYS);
            key.set(number % 2 == 0 ? number : List.of(number)).copyTo(batch, batch.size++);
        }
        return batch;
    }
}
