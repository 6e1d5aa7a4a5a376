package dev.penstock.tset;

import static java.util.Objects.requireNonNull;

import dev.penstock.aggregate.Aggregate;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.function.BiConsumerFn;
import dev.penstock.function.BiFn;
import dev.penstock.function.ConsumerFn;
import dev.penstock.function.Fn;
import dev.penstock.function.PredicateFn;
import dev.penstock.function.ToLongFn;
import dev.penstock.io.Sink;
import dev.penstock.io.Sinks;
import dev.penstock.pipeline.Partitioner;
import dev.penstock.pipeline.Stage;
import dev.penstock.window.Window;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Items in partitions, each of which one task handles. A method that gives a set only describes it. An action, such as
 * {@link #forEach}, runs what leads to its set: at once in a batch, and at {@link TSetEnvironment#run} in a stream.
 *
 * <p>Items are never null and must not be changed once emitted. The tasks in a process share a function unless it is a
 * {@link TFunction}. Only sources, sinks and {@code forEach} may block.
 */
public sealed class TSet<T> permits KeyedTSet {
    final Definition<T> definition;
    private @Nullable Cache cache;

    TSet(Definition<T> definition) {
        this.definition = definition;
    }

    /** The function's result for each item, unless that is null. */
    public <R> TSet<R> map(Fn<? super T, ? extends @Nullable R> function) {
        return new TSet<>(definition.mapped("map", function, stage -> stage.map(function), own -> own::apply));
    }

    /** As {@link #map}, for a set whose items have keys. */
    public <K, V> KeyedTSet<K, V> mapToTuple(Fn<? super T, ? extends @Nullable Tuple<K, V>> function) {
        return new KeyedTSet<>(
                definition.mapped("mapToTuple", function, stage -> stage.map(function), own -> own::apply));
    }

    /** The items that pass a test. */
    @SuppressWarnings("NullAway") // A mapper may return null, which NullAway does not read from a wildcard.
    public TSet<T> filter(PredicateFn<? super T> test) {
        return new TSet<>(definition.mapped(
                "filter", test, stage -> stage.filter(test), own -> item -> own.test(item) ? item : null));
    }

    /** The elements of the function's result for each item, taken lazily. */
    public <R> TSet<R> flatMap(Fn<? super T, ? extends @Nullable Iterable<? extends R>> function) {
        return new TSet<>(
                definition.flatMapped("flatMap", function, stage -> stage.flatMap(function), own -> own::apply));
    }

    /** What the function gives to the consumer for each item. */
    public <R> TSet<R> flatMap(BiConsumerFn<? super T, Consumer<R>> function) {
        return new TSet<>(definition.flatMapped(
                "flatMap", function, stage -> stage.<R>mapMulti(function), own -> item -> {
                    List<R> results = new ArrayList<>();
                    own.accept(item, results::add);
                    return results;
                }));
    }

    /** Moves each item to the partition that the partitioner picks, among as many as there are now. */
    public TSet<T> partition(Partitioner<? super T> partitioner) {
        return partition(partitioner, getParallelism());
    }

    /** Moves each item to the one of so many partitions that the partitioner picks. */
    public TSet<T> partition(Partitioner<? super T> partitioner, int parallelism) {
        boolean inTurn = requireNonNull(partitioner) instanceof LoadBalancePartitioner;
        return new TSet<>(definition.exchange(
                "partition", parallelism, stage -> inTurn ? stage.rebalance() : stage.partition(partitioner)));
    }

    /** All items, in one partition. */
    public TSet<T> gather() {
        return new TSet<>(definition.exchange("gather", 1, Stage::rebalance));
    }

    /** All items, in each of so many partitions. */
    public TSet<T> replicate(int parallelism) {
        return new TSet<>(replicated(definition, parallelism));
    }

    private static <T> Definition<T> replicated(Definition<T> set, int copies) {
        return set.exchange(
                        "replicate",
                        copies,
                        stage -> stage.<Tuple<Integer, T>>mapMulti((item, out) -> {
                                    for (int partition = 0; partition < copies; partition++) {
                                        out.accept(new Tuple<>(partition, item));
                                    }
                                })
                                .partition((copy, partitions) -> copy.key()))
                .then("replicate", (stage, scope) -> stage.map(Tuple::value));
    }

    /**
     * Reduces a batch to one item in one partition, or to none if it is empty. The function must be associative and
     * commutative.
     */
    public TSet<T> reduce(BiFn<? super T, ? super T, ? extends T> reducer) {
        return aggregate(Aggregates.<T>reducing(reducer)).setName("reduce");
    }

    /** As {@link #reduce}, with the result in each of the partitions that there are now. */
    public TSet<T> allReduce(BiFn<? super T, ? super T, ? extends T> reducer) {
        return reduce(reducer).replicate(getParallelism());
    }

    /** Aggregates a batch into one item in one partition. */
    public <R> TSet<R> aggregate(Aggregate<? super T, ?, R> aggregate) {
        definition.environment.requireBatch("reduce or aggregate", "Use window first.");
        return new TSet<>(definition.exchange("aggregate", 1, stage -> stage.aggregate(aggregate)));
    }

    /** The items of this set and another, in as many partitions as the one with more has. */
    public TSet<T> union(TSet<? extends T> other) {
        return new TSet<>(new Definition<>(
                definition.environment,
                "union",
                Math.max(getParallelism(), other.getParallelism()),
                List.of(definition, other.definition),
                (graph, scope) -> graph.stage(definition)
                        .merge(graph.stage(other.definition))
                        .setName(scope.name())));
    }

    /** Gives the items their time, for windows. In its source's partition, an item may come up to {@code lag} late. */
    public TSet<T> addTimestamps(ToLongFn<? super T> epochMillis, Duration lag) {
        return timed(stage -> stage.addTimestamps(epochMillis, lag));
    }

    /** Gives the items of a batch their time, for windows. They may come in any order. */
    public TSet<T> addTimestamps(ToLongFn<? super T> epochMillis) {
        return timed(stage -> stage.addTimestamps(epochMillis));
    }

    private TSet<T> timed(UnaryOperator<Stage<T>> step) {
        Definition<T> timed = definition.then(
                "addTimestamps", (stage, scope) -> step.apply(stage).setName(scope.name()));
        timed.hasEventTime = true;
        return new TSet<>(timed);
    }

    /** Divides the items of all partitions into windows. A stream without timestamps goes by when they were read. */
    public WindowedTSet<@Nullable Void, T> window(Window window) {
        return WindowedTSet.ofAll(definition, window);
    }

    /**
     * Computes a batch now, and keeps each partition in the heap of the worker that computed it. Later actions start
     * from there. Returns this set.
     */
    public TSet<T> cache() {
        if (cache == null) {
            definition.environment.requireBatch("cache", "Write it to a sink.");
            Cache kept = definition.environment.workers().cache(definition);
            cache = kept;
            definition.replaceWith((graph, scope) -> graph.pipeline
                    .readFrom(new CacheSource<T>(kept, scope.config()))
                    .setName(scope.name())
                    .setParallelism(kept.partitions));
        }
        return this;
    }

    /** Frees a cached set before the job ends. Neither it nor the uncached sets that are made of it can be used again. */
    public void uncache() {
        if (cache == null) {
            throw new IllegalStateException("The set \"" + definition.name + "\" is not cached");
        }
        definition.environment.workers().release(cache);
        cache = null;
        definition.replaceWith((graph, scope) -> {
            throw new IllegalStateException("The set \"" + scope.name() + "\" was freed by uncache");
        });
    }

    /**
     * Gives all items of a small batch to the functions of this set and of those made of it, as {@link
     * TSetContext#getInput}. The items are fetched now, and replace any of that name. Returns this set.
     */
    public TSet<T> addInput(String name, TSet<?> input) {
        definition.inputs.put(requireNonNull(name), List.copyOf(input.getData()));
        return this;
    }

    /** Runs a batch and returns its items. Those of one partition keep their order. */
    public List<T> getData() {
        definition.environment.requireBatch("getData", "Write it to a sink.");
        return definition.environment.workers().collect(definition);
    }

    /** An action that calls a function for each item, on the workers. */
    public void forEach(ConsumerFn<? super T> action) {
        definition.environment.act(endingIn(action));
    }

    /** An action that gives each partition to its own copy of a sink. */
    public void sink(SinkFunc<? super T> sink) {
        definition.environment.act(endingIn("sink", sink));
    }

    /** An action that writes to one of the sinks of pipelines. */
    public void writeTo(Sink<? super T> sink) {
        definition.environment.act(definition.into(sink.name(), scope -> sink));
    }

    /** As {@link #forEach}, but it waits for {@link TSetEnvironment#run}, so that several actions can share one pass. */
    public void lazyForEach(ConsumerFn<? super T> action) {
        definition.environment.defer(endingIn(action));
    }

    /** As {@link #sink}, but it waits for {@link TSetEnvironment#run}. */
    public void lazySink(SinkFunc<? super T> sink) {
        definition.environment.defer(endingIn("sink", sink));
    }

    private Definition<T> endingIn(ConsumerFn<? super T> action) {
        Sink<T> shared = Sinks.forEach(action);
        return action instanceof TFunction
                ? endingIn("forEach", new FunctionSink.Action<>(action))
                : definition.into("forEach", scope -> shared);
    }

    private Definition<T> endingIn(String kind, SinkFunc<? super T> sink) {
        SinkFunc<? super T> template = Scope.copyOf(sink);
        return definition.into(kind, scope -> new FunctionSink<>(template, scope));
    }

    /** Names the set in errors and metrics. Returns this set. */
    public TSet<T> setName(String name) {
        if (name.isBlank()) {
            throw new IllegalArgumentException("A set's name must not be blank");
        }
        definition.name = name;
        return this;
    }

    /** The number of partitions. */
    public int getParallelism() {
        return definition.parallelism;
    }
}
