package dev.penstock.testkit.state;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;

import dev.penstock.aggregate.Aggregate;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.state.BagState;
import dev.penstock.state.CombiningState;
import dev.penstock.state.GroupingState;
import dev.penstock.state.KeyedContext;
import dev.penstock.state.MapState;
import dev.penstock.state.OrderedListState;
import dev.penstock.state.SetState;
import dev.penstock.state.State;
import dev.penstock.state.StateSpec;
import dev.penstock.state.TimestampedValue;
import dev.penstock.state.ValueState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Predicate;

/** What one kind of state should hold for one key, in JDK collections, and random calls on both it and the real thing. */
final class Model {
    /** For a set, map or value the entries by key; for the other kinds, by a number that keeps them apart. */
    private final Map<Object, Element> elements = new LinkedHashMap<>();

    private final StateSpec.Kind kind;
    private final long ttlMillis;
    private final Random random;
    private final int domain;
    private final boolean onlyLongs;
    private final List<Runnable> snapshotChecks = new ArrayList<>();
    private long now;
    private int added;

    private record Element(Object value, long expiry) {}

    Model(StateSpec.Kind kind, long ttlMillis, Random random) {
        this.kind = kind;
        this.ttlMillis = ttlMillis;
        this.random = random;
        this.domain = 1 << random.nextInt(1, 9);
        this.onlyLongs = random.nextBoolean();
    }

    /** Makes some calls, and then checks that the snapshots which they took have not changed. */
    void exercise(KeyedContext<?, ?> context) {
        now = Math.max(context.timestamp(), context.watermark());
        Aggregate<Object, ?, ?> aggregate = kind == StateSpec.Kind.COMBINING ? Aggregates.toList() : null;
        State state = context.state(new StateSpec<>(kind.name(), kind, ttlMillis, aggregate));
        int removing = random.nextInt(5);
        for (int calls = random.nextInt(30); calls > 0; calls--) {
            if (random.nextInt(300) == 0) {
                state.clear();
                elements.clear();
            }
            call(state, random.nextInt(4) < removing ? 0 : random.nextInt(1, 6), anyElement());
        }
        snapshotChecks.forEach(Runnable::run);
        snapshotChecks.clear();
    }

    private Object anyElement() {
        long number = random.nextInt(domain);
        return onlyLongs || number % 3 == 0 ? (Object) number : number % 3 == 1 ? "s" + number : List.of(number);
    }

    @SuppressWarnings("unchecked")
    private void call(State state, int choice, Object element) {
        switch (kind) {
            case VALUE -> callValue((ValueState<Object>) state, choice, element);
            case SET -> callSet((SetState<Object>) state, choice, element);
            case MAP -> callMap((MapState<Object, Object>) state, choice, element);
            case BAG -> callBag((BagState<Object>) state, choice, element);
            case ORDERED_LIST -> callList((OrderedListState<Object>) state, choice, element);
            case COMBINING -> callCombining((CombiningState<Object, List<Object>>) state, choice, element);
        }
        if (state instanceof GroupingState<?, ?> grouping) {
            assertEquals(isEmpty(), grouping.isEmpty().read());
        }
    }

    private void callValue(ValueState<Object> state, int choice, Object element) {
        if (choice == 1) {
            state.write(element);
            put("value", element);
        } else if (choice == 2 && random.nextInt(10) == 0) {
            state.write(null);
            elements.clear();
        }
        assertEquals(get("value"), state.read());
    }

    private void callSet(SetState<Object> state, int choice, Object element) {
        if (choice == 0) {
            state.remove(element);
            elements.remove(element);
        } else if (choice <= 2) {
            state.add(element);
            put(element, element);
        } else if (choice <= 4) {
            assertEquals(
                    putIfAbsent(element, element) == null,
                    state.addIfAbsent(element).read());
        } else {
            expectInAnyOrder(visible().keySet(), state.read());
        }
        Object other = anyElement();
        assertEquals(get(other) != null, state.contains(other).read());
    }

    private void callMap(MapState<Object, Object> state, int choice, Object key) {
        Object value = anyElement();
        if (choice == 0) {
            state.remove(key);
            elements.remove(key);
        } else if (choice <= 3) {
            state.put(key, value);
            put(key, value);
        } else if (choice == 4) {
            assertEquals(putIfAbsent(key, value), state.putIfAbsent(key, value).read());
        } else {
            expectInAnyOrder(visible().keySet(), state.keys().read());
            expectInAnyOrder(visible().values(), state.values().read());
            expectInAnyOrder(visible().entrySet(), state.entries().read());
        }
        assertEquals(
                Objects.requireNonNullElse(get(value), "none"),
                state.getOrDefault(value, "none").read());
        assertEquals(isEmpty(), state.isEmpty().read());
    }

    private void callBag(BagState<Object> state, int choice, Object element) {
        if (choice == 1) {
            state.add(element);
            put(added++, element);
        } else if (choice == 2) {
            expect(List.copyOf(visible().values()), state.read());
        }
    }

    private void callList(OrderedListState<Object> state, int choice, Object element) {
        long from = random.nextInt(domain) - 2L;
        long to = from + random.nextInt(6) - 1;
        Predicate<Object> inRange = each -> timeOf(each) >= from && timeOf(each) < to;
        if (choice == 0) {
            state.clearRange(from, to);
            elements.values().removeIf(each -> inRange.test(each.value));
        } else if (choice <= 4) {
            state.add(from, element);
            put(added++, new TimestampedValue<>(from, element));
        } else {
            List<Object> sorted = visible().values().stream()
                    .sorted(Comparator.comparingLong(Model::timeOf))
                    .toList();
            expect(sorted, state.read());
            expect(sorted.stream().filter(inRange).toList(), state.readRange(from, to));
        }
    }

    private static long timeOf(Object element) {
        return ((TimestampedValue<?>) element).timestamp();
    }

    private void callCombining(CombiningState<Object, List<Object>> state, int choice, Object element) {
        List<Object> all = new ArrayList<>(get("all") instanceof List<?> former ? former : List.of());
        if (choice == 1) {
            state.add(element);
            all.add(element);
            put("all", all);
        }
        expect(all, state.read());
    }

    private void put(Object key, Object value) {
        long expiry = ttlMillis == 0 ? Long.MAX_VALUE : now + ttlMillis;
        elements.merge(key, new Element(value, expiry), (old, put) -> new Element(value, Math.max(old.expiry, expiry)));
    }

    private Object putIfAbsent(Object key, Object value) {
        Object former = get(key);
        if (former == null) {
            put(key, value);
        }
        return former;
    }

    private Object get(Object key) {
        Element element = elements.get(key);
        return element != null && element.expiry > now ? element.value : null;
    }

    private boolean isEmpty() {
        return elements.values().stream().noneMatch(element -> element.expiry > now);
    }

    private Map<Object, Object> visible() {
        Map<Object, Object> visible = new LinkedHashMap<>();
        elements.forEach((key, element) -> visible.compute(key, (same, none) -> get(key)));
        return visible;
    }

    private void expect(List<Object> expected, Iterable<?> snapshot) {
        snapshotChecks.add(() -> assertIterableEquals(expected, snapshot));
    }

    private void expectInAnyOrder(Iterable<?> expected, Iterable<?> snapshot) {
        snapshotChecks.add(() -> assertEquals(counts(expected), counts(snapshot)));
    }

    private static Map<Object, Integer> counts(Iterable<?> elements) {
        Map<Object, Integer> counts = new HashMap<>();
        elements.forEach(element -> counts.merge(element, 1, Integer::sum));
        return counts;
    }
}
