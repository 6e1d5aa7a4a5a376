package dev.penstock.engine.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyedTableTest {
    private record Pair(int first, String second) {}

    private final Key key = new Key();

    /** Keys of every form: in the words, too long or too wide for them, and objects. */
    private static Object keyOf(int id, int kinds) {
        int n = id / kinds;
        return switch (id % kinds) {
            case 0 -> (long) n << 32;
            case 1 -> n;
            case 2 -> "k".repeat(n % 20) + n;
            case 3 -> "é" + n;
            default -> new Pair(n, "");
        };
    }

    @ParameterizedTest
    @CsvSource({"1, 10, 1", "2, 50, 5", "3, 5000, 5", "4, 60000, 3"})
    void agreesWithAHashMapWhileItGrowsAndShrinks(long seed, int keys, int kinds) {
        Random random = new Random(seed);
        KeyedTable table = new KeyedTable(1, true);
        Map<Object, Long> model = new HashMap<>();
        for (int percentRemovals : new int[] {10, 100, 50}) {
            for (int i = 0; i < Math.max(2000, 4 * keys); i++) {
                Object chosen = keyOf(random.nextInt(keys), kinds);
                int slot = table.find(key.set(chosen));
                assertThat(slot < 0 ? null : (Long) table.words()[table.at(slot)])
                        .isEqualTo(model.get(chosen));
                if (random.nextInt(100) >= percentRemovals) {
                    slot = table.slot(key);
                    table.words()[table.at(slot)]++;
                    table.setValue(slot, chosen);
                    model.merge(chosen, 1L, Long::sum);
                } else if (model.remove(chosen) != null) {
                    table.remove(slot);
                }
            }
            assertThat(table.size()).isEqualTo(model.size());
            assertThat(contents(table).equals(model)).isTrue();
        }
    }

    private Map<Object, Long> contents(KeyedTable table) {
        Map<Object, Long> contents = new HashMap<>();
        for (int slot = table.next(0); slot >= 0; slot = table.next(slot + 1)) {
            Object found = key.set(table, slot).get();
            assertThat(table.value(slot)).isEqualTo(found);
            assertThat(table.group(slot)).isEqualTo(key.set(found).group());
            contents.put(found, table.words()[table.at(slot)]);
        }
        return contents;
    }

    @Test
    void changeMarksFollowRowsThatMove() {
        KeyedTable table = new KeyedTable(0, false);
        LongStream.range(0, 1000).forEach(n -> table.add(key.set(n * n)));
        table.changes = new Changes(table.capacity, 0);

        LongStream.range(900, 3000).forEach(n -> table.slot(key.set(n * n)));
        LongStream.range(800, 950).forEach(n -> table.remove(table.find(key.set(n * n))));

        assertThat(table.changes.markedSlots().stream()
                        .mapToObj(slot -> (Long) key.set(table, slot).get())
                        .sorted())
                .isEqualTo(LongStream.range(950, 3000).mapToObj(n -> n * n).toList());
        assertThat(table.changes.removedKeys).hasSize(150);
    }

    @Test
    void stringsThatDifferOnlyInLeadingZerosAreDifferentKeys() {
        KeyedTable table = new KeyedTable(0, false);
        for (int length = 0; length < 20; length++) {
            assertThat(table.add(key.set("\0".repeat(length)))).isTrue();
            assertThat(key.get()).isEqualTo("\0".repeat(length));
        }
    }
}
