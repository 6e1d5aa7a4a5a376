package dev.penstock.simulation;

import dev.penstock.dag.AbstractProcessor;
import dev.penstock.dag.Snapshot;
import dev.penstock.pipeline.Stage;
import dev.penstock.state.BagState;
import dev.penstock.state.CombiningState;
import dev.penstock.state.KeyedContext;
import dev.penstock.state.KeyedProcessor;
import dev.penstock.state.MapState;
import dev.penstock.state.OrderedListState;
import dev.penstock.state.SetState;
import dev.penstock.state.StateSpec;
import dev.penstock.state.StateSpecs;
import dev.penstock.state.ValueState;
import dev.penstock.window.Window;
import dev.penstock.window.Windows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The operations that keep state and timers of their own. */
final class StateOperations {
    static final List<Operation> ALL = List.of(
            new Operation("mapStateful", StateOperations::mapStateful),
            new Operation("addIfAbsent", StateOperations::addIfAbsent),
            new Operation("processor", Branch::bounded, StateOperations::processor),
            new Operation("timers", Branch::timed, StateOperations::timers),
            new Operation("windowProcess", Branch::timed, StateOperations::windowProcess));

    /** Long enough that nothing expires, which would depend on the schedule. */
    private static final Duration TTL = Duration.ofDays(1000);

    private static final StateSpec<ValueState<List<Item>>> VALUE = StateSpecs.value("value");
    private static final StateSpec<BagState<Item>> BAG = StateSpecs.bag("bag");
    private static final StateSpec<MapState<Item, Integer>> MAP = StateSpecs.map("map", TTL);
    private static final StateSpec<OrderedListState<Item>> LIST = StateSpecs.orderedList("list");

    private StateOperations() {}

    /** Keeps a key's items in one kind of state. */
    private enum Store {
        VALUE_CHANGED_IN_PLACE,
        IN_BAG,
        IN_MAP,
        IN_LIST;

        void add(Item item, KeyedContext<?, ?> context) {
            switch (this) {
                case VALUE_CHANGED_IN_PLACE -> {
                    if (context.state(VALUE).read() == null) {
                        context.state(VALUE).write(new ArrayList<>());
                    }
                    context.state(VALUE).read().add(item);
                }
                case IN_BAG -> context.state(BAG).add(item);
                case IN_MAP ->
                    context.state(MAP)
                            .put(item, context.state(MAP).getOrDefault(item, 0).read() + 1);
                case IN_LIST -> context.state(LIST).add(item.time(), item);
            }
        }

        List<Item> takeBefore(long time, KeyedContext<?, ?> context) {
            List<Item> taken = new ArrayList<>();
            switch (this) {
                case VALUE_CHANGED_IN_PLACE ->
                    context.state(VALUE).read().removeIf(item -> item.time() < time && taken.add(item));
                case IN_BAG -> {
                    Iterable<Item> all = context.state(BAG).read();
                    context.state(BAG).clear();
                    all.forEach(item -> {
                        Consumer<Item> destination = item.time() < time ? taken::add : context.state(BAG)::add;
                        destination.accept(item);
                    });
                }
                case IN_MAP ->
                    context.state(MAP).entries().read().forEach(entry -> {
                        if (entry.getKey().time() < time) {
                            taken.addAll(Collections.nCopies(entry.getValue(), entry.getKey()));
                            context.state(MAP).remove(entry.getKey());
                        }
                    });
                case IN_LIST -> {
                    context.state(LIST).readRange(Long.MIN_VALUE, time).forEach(element -> taken.add(element.value()));
                    context.state(LIST).clearRange(Long.MIN_VALUE, time);
                }
            }
            return taken;
        }
    }

    private static Branch mapStateful(Branch in, Scenario scenario) {
        Stage<Item> out = scenario.keyed(in)
                .mapStateful(() -> new long[1], (count, key, item) -> new Item(item.key(), ++count[0], 0));
        Stream<Item> counts = in.groups()
                .flatMap(group -> LongStream.rangeClosed(1, group.size())
                        .mapToObj(count -> new Item(group.get(0).key(), count, 0)));
        return in.then(out, counts).untimed().unordered();
    }

    private static Branch addIfAbsent(Branch in, Scenario scenario) {
        StateSpec<SetState<Item>> seen = scenario.oneIn(2) ? StateSpecs.set("seen") : StateSpecs.set("seen", TTL);
        Stage<Item> out = scenario.keyed(in.withOneClock()).process((item, context) -> {
            if (context.state(seen).addIfAbsent(item).read()) {
                context.emit(item);
            }
        });
        return in.then(out, in.items().stream().distinct()).unordered();
    }

    /** Sums by key, and emits each sum when its input ends. */
    private static final class Summing extends AbstractProcessor {
        private final Map<Object, Long> sums = new LinkedHashMap<>();
        private final Keying keying;

        Summing(Keying keying) {
            this.keying = keying;
        }

        @Override
        protected boolean tryProcess(int ordinal, Object item) {
            sums.merge(keying.apply((Item) item), ((Item) item).value(), Long::sum);
            return true;
        }

        @Override
        public boolean complete() {
            while (!sums.isEmpty() && !outbox().isFull()) {
                Object key = sums.keySet().iterator().next();
                emit(new Item(Keying.number(key), sums.remove(key), 0));
            }
            return sums.isEmpty();
        }

        @Override
        public void save(Snapshot snapshot) {
            sums.forEach(snapshot::putByKey);
        }

        @Override
        public void restore(Object key, Object sum) {
            sums.put(key, (Long) sum);
        }
    }

    private static Branch processor(Branch in, Scenario scenario) {
        Keying keying = scenario.pick(List.of(Keying.values()));
        Stage<Item> out = in.stage()
                .groupingKey(keying)
                .customTransform("sums " + scenario.operations.size(), () -> new Summing(keying));
        return in.then(out, in.groups().map(group -> new Item(group.get(0).key(), Reduction.sum(group), 0)))
                .untimed()
                .unordered();
    }

    /** Tumbling windows, made of timers. */
    private record Periods(int size, Store store, Reduction reduction) implements KeyedProcessor<Object, Item, Item> {
        @Override
        public void process(Item item, KeyedContext<Object, Item> context) {
            store.add(item, context);
            context.setTimer(item.time() - Math.floorMod(item.time(), size) + size);
        }

        @Override
        public void onTimer(long time, KeyedContext<Object, Item> context) {
            context.emit(new Item(Keying.number(context.key()), reduction.of(store.takeBefore(time, context)), time));
        }
    }

    private static Branch timers(Branch in, Scenario scenario) {
        int size = scenario.between(1, 30);
        Reduction reduction = scenario.pick(Reduction.ALL);
        Stream<Item> results = in.groups()
                .flatMap(group -> WindowOperations.windows(group, size, size).entrySet().stream()
                        .map(period ->
                                new Item(group.get(0).key(), reduction.of(period.getValue()), period.getKey() + size)));
        Periods periods = new Periods(size, scenario.pick(List.of(Store.values())), reduction);
        return in.then(scenario.keyed(in).process(periods), results).unordered();
    }

    private record Combining(StateSpec<CombiningState<Item, Long>> spec) implements KeyedProcessor<Object, Item, Item> {
        @Override
        public void process(Item item, KeyedContext<Object, Item> context) {
            context.state(spec).add(item);
        }

        @Override
        public void onWindowEnd(KeyedContext<Object, Item> context) {
            long result = context.state(spec).read();
            context.emit(WindowOperations.item(
                    Keying.number(context.key()), context.windowStart(), context.windowEnd(), result));
        }
    }

    private static Branch windowProcess(Branch in, Scenario scenario) {
        int step = scenario.between(1, 15);
        int size = scenario.between(step, 3 * step);
        boolean sessions = scenario.oneIn(2);
        Reduction reduction = scenario.pick(Reduction.ALL);
        Window window = sessions
                ? Windows.session(Duration.ofMillis(step))
                : Windows.sliding(Duration.ofMillis(size), Duration.ofMillis(step));
        Stream<Item> results = in.groups()
                .flatMap(group -> sessions
                        ? WindowOperations.sessionResults(group, step, reduction)
                        : WindowOperations.results(group.get(0).key(), group, size, step, reduction));
        Combining processor = new Combining(StateSpecs.combining("result", reduction.aggregate()));
        return in.then(scenario.keyed(in).window(window).process(processor), results)
                .unordered();
    }
}
