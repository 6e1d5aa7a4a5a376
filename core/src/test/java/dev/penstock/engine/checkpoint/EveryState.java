package dev.penstock.engine.checkpoint;

import dev.penstock.aggregate.Aggregate;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.dag.AbstractProcessor;
import dev.penstock.dag.Processors;
import dev.penstock.dag.Snapshot;
import dev.penstock.function.BiFn;
import dev.penstock.io.Sinks;
import dev.penstock.io.Source;
import dev.penstock.io.Sources;
import dev.penstock.pipeline.KeyedStage;
import dev.penstock.pipeline.Pipeline;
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
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * The job of the format-1 fixtures, which has every kind of state. Its stages, their names, its input and the classes in
 * its state must stay as they are: they stand for a user's program that has not changed.
 */
final class EveryState {
    static final Path OUT = Path.of("/simulated/out");
    private static final Duration TTL = Duration.ofDays(1);

    /** How many items each bounded source gives before it waits. */
    final AtomicInteger allowed = new AtomicInteger();

    final Pipeline pipeline = Pipeline.create();
    private final List<Stage<String>> results = new ArrayList<>();

    enum Shade {
        LIGHT,
        DARK
    }

    record Label(Shade shade, String name) {}

    record Event(long key, long value, long time) {
        Label tag() {
            return new Label(key % 2 == 0 ? Shade.LIGHT : Shade.DARK, "tag " + key);
        }
    }

    EveryState(Path input) throws IOException {
        Stage<Event> events = events("events", 7);
        Stage<Event> others = events("others", 3);
        sources(input);
        aggregates(events);
        windows(events);
        processors(events);
        joins(events, others);
        Stage<String> all = results.stream().reduce(Stage::merge).orElseThrow();
        all.writeTo(Sinks.files(OUT)).setName("parts");
        events.writeTo(Sinks.files(OUT).rollEvery(Duration.ofDays(1))).setName("open part");
        others.writeTo(Sinks.files(OUT.resolve("single")).singleFile()).setName("single file");
    }

    private void add(String name, Stage<?> stage) {
        results.add(stage.setName(name).map(result -> name + ": " + result));
    }

    private <T> Stage<T> read(Source<T> source) {
        return pipeline.readFrom(new Metered<>(source, allowed));
    }

    private Stage<Event> events(String name, int stride) {
        return read(Sources.generate(60, i -> new Event(i * stride % 13, i * i % 17, 2 * i + i % 3)))
                .setName(name)
                .addTimestamps(Event::time, Duration.ofMillis(2));
    }

    private void sources(Path input) throws IOException {
        Path file = Files.write(
                input.resolve("lines"),
                IntStream.range(0, 60).mapToObj(i -> "line " + i % 45).toList());
        Files.setLastModifiedTime(file, FileTime.fromMillis(1_000_000_000_000L));
        add("files", read(Sources.files(file)));
        add("items", read(Sources.items(IntStream.range(0, 60).boxed().toList())));
        Stage<String> watched =
                pipeline.readFrom(Sources.watchFiles(file)).withoutTimestamps().setName("watched");
        add("processing timers", watched.groupingKey(line -> line).process(new Reminder()));
        Stage<Long> built = pipeline.readFrom(Sources.<long[]>builder("built", context -> new long[1])
                        .<Long>replay(next -> next[0], (next, saved) -> next[0] = saved)
                        .<Long>endless((next, out) -> {
                            if (next[0] < Math.min(60, allowed.get())) {
                                out.add(next[0]++ % 40);
                            }
                        }))
                .withoutTimestamps();
        add("endless distinct", built.distinct());
    }

    private void aggregates(Stage<Event> events) {
        Comparator<Event> byTime = Comparator.comparingLong(Event::time);
        List<Aggregate<? super Event, ?, ?>> aggregates = List.of(
                Aggregates.counting(),
                Aggregates.summingLong(Event::value),
                Aggregates.summingDouble(Event::value),
                Aggregates.summingBigDecimal(event -> BigDecimal.valueOf(event.value(), 1)),
                Aggregates.averagingLong(Event::value),
                Aggregates.maxBy(byTime),
                Aggregates.topN(2, byTime),
                Aggregates.toList(),
                Aggregates.countingDistinct(Event::value),
                Aggregates.countingDistinct(Event::tag),
                Aggregates.<Event, Long, Long>groupingBy(Event::value, Aggregates.counting())
                        .andThen(TreeMap::new),
                Aggregates.allOf(Aggregates.counting(), Aggregates.summingLong(Event::value)),
                Aggregates.allOf(Aggregates.counting(), Aggregates.maxBy(byTime)),
                Aggregates.from(Collectors.counting()));
        for (Aggregate<? super Event, ?, ?> aggregate : aggregates) {
            add(
                    "aggregate " + aggregates.indexOf(aggregate),
                    events.groupingKey(Event::tag).aggregate(aggregate));
        }
        add("total", events.aggregate(Aggregates.counting()));
        add("rolling", events.groupingKey(Event::key).rollingAggregate(Aggregates.summingLong(Event::value)));
        add("distinct", events.map(event -> "v" + event.value()).distinct());
        add("limit", events.limit(40));
        Stage<Event> sorted = events.sort(Comparator.comparingLong(Event::value).thenComparing(byTime));
        add("sorted", sorted.setName("sort").aggregate(Aggregates.toList()));
    }

    private void windows(Stage<Event> events) {
        Map<String, Window> windows = new TreeMap<>(Map.of(
                "sliding", Windows.sliding(Duration.ofMillis(40), Duration.ofMillis(10)),
                "calendar", Windows.calendar(ChronoUnit.DAYS, ZoneOffset.UTC),
                "session", Windows.session(Duration.ofMillis(27)),
                "count", Windows.count(3)));
        windows.forEach((name, window) -> {
            add(name, events.groupingKey(Event::key).window(window).aggregate(Aggregates.summingLong(Event::value)));
            add(name + " process", events.groupingKey(Event::key).window(window).process(new Keeper()));
        });
    }

    private void processors(Stage<Event> events) {
        add("process", events.groupingKey(Event::key).process(new Keeper()));
        add(
                "mapStateful",
                events.groupingKey(Event::tag)
                        .mapStateful(
                                StringBuilder::new,
                                (text, key, event) -> text.append(event.value()).toString()));
        add("processor", events.groupingKey(Event::key).customTransform("processor", Totals::new));
        add(
                "fold",
                events.groupingKey(Event::key)
                        .customTransform("fold", Processors.groupAndAggregate(Event::key, Aggregates.counting())));
        Stage<Long> inverses = events.map(event -> 100 / (event.value() % 4));
        inverses.writeTo(Sinks.noop());
        add(
                "failures",
                inverses.failures()
                        .aggregate(Aggregates.toList())
                        .flatMap(all -> all)
                        .map(failure -> failure.item() + " " + failure.cause().getClass()));
    }

    private void joins(Stage<Event> events, Stage<Event> others) {
        KeyedStage<Long, Event> left = events.groupingKey(Event::key);
        KeyedStage<Long, Event> right = others.groupingKey(Event::key);
        BiFn<Event, Event, String> pair = (a, b) -> a.time() + "+" + (b == null ? "none" : b.time());
        add("join", left.join(right, pair));
        add("interval join", left.leftIntervalJoin(right, Duration.ofMillis(9), pair));
        add("ttl join", left.join(right, Duration.ofMillis(30), pair));
        add("as-of join", left.asOfJoin(right, pair));
        add("window join", left.window(Windows.tumbling(Duration.ofMillis(45))).join(right, pair));
        add("loading hash join", events.hashJoin(others, Event::key, Event::key, pair));
        Stage<Event> table = pipeline.readFrom(Sources.items(new Event(1, 0, 0), new Event(2, 0, 0)));
        add("hash join", events.hashJoin(table.setName("table"), Event::tag, Event::tag, pair));
    }

    /** Keeps each event in every kind of state, and shows them all at the end of time or of the window. */
    private static final class Keeper implements KeyedProcessor<Long, Event, String> {
        static final StateSpec<BagState<Long>> BAG = StateSpecs.bag("bag");
        static final StateSpec<BagState<Long>> EXPIRING = StateSpecs.bag("expiring", TTL);
        static final StateSpec<SetState<Long>> SET = StateSpecs.set("set");
        static final StateSpec<SetState<String>> NAMES = StateSpecs.set("names", TTL);
        static final StateSpec<MapState<Long, Event>> MAP = StateSpecs.map("map");
        static final StateSpec<OrderedListState<Long>> LIST = StateSpecs.orderedList("list");
        static final StateSpec<CombiningState<Event, Long>> COUNT =
                StateSpecs.combining("count", Aggregates.counting());

        @Override
        public void process(Event event, KeyedContext<Long, String> context) {
            context.state(BAG).add(event.value());
            context.state(EXPIRING).add(event.time());
            context.state(SET).add(event.value());
            context.state(NAMES).add("at " + event.time());
            context.state(MAP).put(event.time(), event);
            context.state(LIST).add(-event.time(), event.value());
            context.state(COUNT).add(event);
            context.setTimer(1000 + event.time());
        }

        @Override
        public void onTimer(long time, KeyedContext<Long, String> context) {
            onWindowEnd(context);
        }

        @Override
        public void onWindowEnd(KeyedContext<Long, String> context) {
            Stream<Iterable<?>> states = Stream.of(
                    context.state(BAG).read(),
                    context.state(EXPIRING).read(),
                    context.state(SET).read(),
                    context.state(NAMES).read(),
                    context.state(MAP).values().read(),
                    context.state(LIST).read(),
                    List.of(context.key(), context.state(COUNT).read()));
            context.emit(states.map(Keeper::sorted).toList().toString());
        }

        private static List<String> sorted(Iterable<?> elements) {
            return StreamSupport.stream(elements.spliterator(), false)
                    .map(Object::toString)
                    .sorted()
                    .toList();
        }
    }

    private static final class Reminder implements KeyedProcessor<String, String, String> {
        static final StateSpec<ValueState<Integer>> SEEN = StateSpecs.value("seen", TTL);

        @Override
        public void process(String line, KeyedContext<String, String> context) {
            context.state(SEEN)
                    .write(1 + Objects.requireNonNullElse(context.state(SEEN).read(), 0));
            context.setProcessingTimer(50_000);
        }

        @Override
        public void onTimer(long time, KeyedContext<String, String> context) {
            context.emit(context.key() + " x" + context.state(SEEN).read());
        }
    }

    private static final class Totals extends AbstractProcessor {
        private final Map<Object, Long> totals = new HashMap<>();

        @Override
        protected boolean tryProcess(int ordinal, Object item) {
            totals.merge(((Event) item).key(), ((Event) item).value(), Long::sum);
            return true;
        }

        @Override
        public boolean complete() {
            totals.forEach((key, total) -> emit(key + "=" + total));
            return true;
        }

        @Override
        public void save(Snapshot snapshot) {
            totals.forEach(snapshot::putByKey);
        }

        @Override
        public void restore(Object key, Object total) {
            totals.put(key, (Long) total);
        }
    }
}
