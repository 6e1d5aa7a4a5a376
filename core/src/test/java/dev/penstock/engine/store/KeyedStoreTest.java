package dev.penstock.engine.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.penstock.engine.table.HeapSize;
import dev.penstock.engine.table.Key;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class KeyedStoreTest {
    private static final List<Deadline> BOTH = List.of(Deadline.EVENT_TIMER, Deadline.EXPIRY);

    /** A row is a time for each of two deadlines. */
    private record Times() implements RowFormat {
        @Override
        public int width() {
            return 1;
        }

        @Override
        public List<Deadline> deadlines() {
            return BOTH;
        }

        @Override
        public long dueMillis(Object row, Deadline deadline) {
            return ((long[]) row)[BOTH.indexOf(deadline)];
        }
    }

    private final KeyedStore store = new KeyedStore(new Times());
    private final Key key = new Key();

    private void set(Object name, long timer, long expiry) {
        int slot = store.slot(key.set(name));
        store.words()[store.at(slot)] = name.hashCode();
        store.setValue(slot, new long[] {timer, expiry});
        store.update(slot);
    }

    @Test
    void rowsComeUpInOrderWhileMostAreMovedOrRemoved() {
        Random random = new Random(1);
        Map<Object, Long> times = new HashMap<>();
        TreeMap<Long, Set<Object>> model = new TreeMap<>();
        int fired = 0;
        for (int i = 0; i < 100_000; i++) {
            int number = random.nextInt(20_000);
            Object name = number % 2 == 0 ? number : List.of(number);
            Long former = times.remove(name);
            if (former != null) {
                model.get(former).remove(name);
            }
            if (former != null && random.nextBoolean()) {
                store.remove(store.find(key.set(name)));
            } else {
                long millis = i / 20L + random.nextInt(3000);
                set(name, millis, i < 50_000 ? Deadline.NEVER : Deadline.END_OF_INPUT);
                times.put(name, millis);
                model.computeIfAbsent(millis, absent -> new HashSet<>()).add(name);
            }
            for (int slot; (slot = store.nextDue(Deadline.EVENT_TIMER, i / 20)) >= 0; store.remove(slot), fired++) {
                Object due = key.set(store, slot).get();
                assertEquals(firstTime(model), times.remove(due));
                assertEquals(due.hashCode(), store.words()[store.at(slot)]);
                model.firstEntry().getValue().remove(due);
            }
            assertTrue(firstTime(model) > i / 20);
        }
        assertThat(fired).isGreaterThan(10_000);
    }

    private static long firstTime(NavigableMap<Long, Set<Object>> model) {
        while (!model.isEmpty() && model.firstEntry().getValue().isEmpty()) {
            model.pollFirstEntry();
        }
        return model.isEmpty() ? Deadline.NEVER : model.firstKey();
    }

    @Test
    void aRowThatKeepsComingAndGoingLeavesFewEntriesBehind() {
        for (int i = 0; i < 200_000; i++) {
            set("a", i % 2 == 0 ? i : Deadline.END_OF_INPUT, Deadline.NEVER);
            store.remove(store.find(key));
        }
        assertThat(HeapSize.thorough(part -> false).of(store)).isLessThan(200_000);
        assertThat(store.nextDue(Deadline.EVENT_TIMER, Deadline.END_OF_INPUT)).isNegative();
        assertThat(store.earliestMillis(Deadline.EVENT_TIMER)).isEqualTo(Deadline.NEVER);
    }

    @Test
    void aDeadlineDoesNotHoldOnToItsRow() {
        set("a", 5, 7);
        int slot = store.find(key);
        Object row = store.value(slot);
        store.setValue(slot, null);
        List<Object> reachable = new ArrayList<>();
        HeapSize.thorough(part -> !reachable.add(part)).of(store);
        assertThat(reachable).hasAtLeastOneElementOfType(DueKeys.class).noneMatch(part -> part == row);
    }

    @Test
    void theRowsOfSeveralSpansComeUpInOneOrder() {
        Spans spans = new Spans(new Times(), start -> start + 10);
        for (long millis : new long[] {31, 12, 23, 14, 35}) {
            Span span = spans.startingAt(millis % 10 % 3);
            int slot = span.store().slot(key.set(millis));
            span.store().setValue(slot, new long[] {millis, Deadline.NEVER});
            spans.update(span, slot);
        }
        List<Object> due = new ArrayList<>();
        for (Span span; (span = spans.nextDue(Deadline.EVENT_TIMER, 31)) != null; ) {
            int slot = span.store().nextDue(Deadline.EVENT_TIMER, 31);
            due.add(key.set(span.store(), slot).get());
            span.store().remove(slot);
        }
        assertThat(due).containsExactly(12L, 14L, 23L, 31L);
    }
}
