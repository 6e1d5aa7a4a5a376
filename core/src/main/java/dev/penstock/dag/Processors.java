package dev.penstock.dag;

import static java.util.Objects.requireNonNull;

import dev.penstock.aggregate.Aggregate;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.engine.op.aggregate.InstanceFoldStep;
import dev.penstock.engine.op.sink.SinkStep;
import dev.penstock.engine.op.source.SourceStep;
import dev.penstock.engine.op.source.TimestampStep;
import dev.penstock.engine.op.stateless.StatelessStep;
import dev.penstock.function.BiConsumerFn;
import dev.penstock.function.BiFn;
import dev.penstock.function.Fn;
import dev.penstock.function.PredicateFn;
import dev.penstock.function.SupplierFn;
import dev.penstock.function.ToLongFn;
import dev.penstock.internal.Millis;
import dev.penstock.io.Sink;
import dev.penstock.io.Sinks;
import dev.penstock.io.Source;
import dev.penstock.io.Sources;
import dev.penstock.io.SplitSource;
import dev.penstock.io.StreamSource;
import dev.penstock.job.ClientConfig;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Ready-made vertices. They run as the engine's own operators, take items from all inbound edges and send results over
 * all outbound ones.
 *
 * <p>Each instance of a vertex that accumulates, collects or counts folds exactly what its edges bring it, in the order
 * of arrival, and emits when its input ends. For one result for each key, partition the inbound edge by that key; for
 * one in all, make the edge all-to-one. An accumulator is never null, and a null result is skipped.
 */
public final class Processors {
    private static final Fn<Object, Object> ITSELF = item -> item;

    private Processors() {}

    /** Emits the function's result for each item, and nothing where that is null. */
    public static <T, R> ProcessorSupplier map(Fn<? super T, ? extends @Nullable R> function) {
        return new BuiltIn(new StatelessStep.Mapper("map", untyped(function)));
    }

    /** Emits the items that pass a test. */
    public static <T> ProcessorSupplier filter(PredicateFn<? super T> test) {
        return new BuiltIn(new StatelessStep.Filter(untyped(test)));
    }

    /** Emits the items of the function's result, lazily, and nothing where that is null. */
    public static <T, R> ProcessorSupplier flatMap(Fn<? super T, ? extends @Nullable Traverser<? extends R>> function) {
        return new BuiltIn(new StatelessStep.FlatMap(untyped(new Traversing(untyped(function)))));
    }

    /** Folds all items into a value, which the function replaces, and emits that; also if there are no items. */
    public static <T, A> ProcessorSupplier accumulate(
            SupplierFn<? extends A> initial, BiFn<? super A, ? super T, ? extends A> function) {
        return accumulate(initial, function, ITSELF);
    }

    /** As {@link #accumulate(SupplierFn, BiFn)}, but emits what {@code finish} makes of the value. */
    public static <T, A, R> ProcessorSupplier accumulate(
            SupplierFn<? extends A> initial,
            BiFn<? super A, ? super T, ? extends A> function,
            Fn<? super A, ? extends @Nullable R> finish) {
        return fold(new Folding("accumulate", requireNonNull(initial), untyped(function), untyped(finish)), null, null);
    }

    /** Adds all items to a container, and emits that; also if there are no items. */
    public static <T, A> ProcessorSupplier collect(
            SupplierFn<? extends A> container, BiConsumerFn<? super A, ? super T> add) {
        return collect(container, add, ITSELF);
    }

    /** As {@link #collect(SupplierFn, BiConsumerFn)}, but emits what {@code finish} makes of the container. */
    public static <T, A, R> ProcessorSupplier collect(
            SupplierFn<? extends A> container,
            BiConsumerFn<? super A, ? super T> add,
            Fn<? super A, ? extends @Nullable R> finish) {
        return accumulate(container, new InPlace(untyped(add)), untyped(finish));
    }

    /** As {@link #groupAndAccumulate(Fn, SupplierFn, BiFn)}, with each item as its own key. */
    public static <T, A> ProcessorSupplier groupAndAccumulate(
            SupplierFn<? extends A> initial, BiFn<? super A, ? super T, ? extends A> function) {
        return group(ITSELF, initial, untyped(function), null);
    }

    /** Folds the items of each key into a value, and emits a {@code SimpleImmutableEntry} of each key and its value. */
    public static <T, K, A> ProcessorSupplier groupAndAccumulate(
            Fn<? super T, ? extends K> key,
            SupplierFn<? extends A> initial,
            BiFn<? super A, ? super T, ? extends A> function) {
        return group(key, initial, untyped(function), null);
    }

    /** As {@link #groupAndAccumulate(Fn, SupplierFn, BiFn)}, but emits what {@code finish} makes of each key and value. */
    public static <T, K, A, R> ProcessorSupplier groupAndAccumulate(
            Fn<? super T, ? extends K> key,
            SupplierFn<? extends A> initial,
            BiFn<? super A, ? super T, ? extends A> function,
            BiFn<? super K, ? super A, ? extends @Nullable R> finish) {
        return group(key, initial, untyped(function), ofEntry(finish));
    }

    /** As {@link #groupAndCollect(Fn, SupplierFn, BiConsumerFn)}, with each item as its own key. */
    public static <T, A> ProcessorSupplier groupAndCollect(
            SupplierFn<? extends A> container, BiConsumerFn<? super A, ? super T> add) {
        return group(ITSELF, container, new InPlace(untyped(add)), null);
    }

    /** Adds the items of each key to a container, and emits a {@code SimpleImmutableEntry} of each key and container. */
    public static <T, K, A> ProcessorSupplier groupAndCollect(
            Fn<? super T, ? extends K> key, SupplierFn<? extends A> container, BiConsumerFn<? super A, ? super T> add) {
        return group(key, container, new InPlace(untyped(add)), null);
    }

    /** As {@link #groupAndCollect(Fn, SupplierFn, BiConsumerFn)}, but emits what {@code finish} makes of each pair. */
    public static <T, K, A, R> ProcessorSupplier groupAndCollect(
            Fn<? super T, ? extends K> key,
            SupplierFn<? extends A> container,
            BiConsumerFn<? super A, ? super T> add,
            BiFn<? super K, ? super A, ? extends @Nullable R> finish) {
        return group(key, container, new InPlace(untyped(add)), ofEntry(finish));
    }

    /** Aggregates all items, and emits the result; also if there are no items. */
    public static <T> ProcessorSupplier aggregate(Aggregate<? super T, ?, ?> aggregate) {
        return fold(untyped(aggregate), null, null);
    }

    /** Aggregates the items of each key, and emits a {@code SimpleImmutableEntry} of each key and its result. */
    public static <T> ProcessorSupplier groupAndAggregate(Fn<? super T, ?> key, Aggregate<? super T, ?, ?> aggregate) {
        return fold(untyped(aggregate), untyped(key), null);
    }

    /** Emits the number of distinct items, as a {@code Long}. */
    public static ProcessorSupplier countDistinct() {
        return aggregate(Aggregates.countingDistinct());
    }

    /** Emits the number of distinct keys, as a {@code Long}. */
    public static <T> ProcessorSupplier countDistinct(Fn<? super T, ?> key) {
        requireNonNull(key);
        return aggregate(Aggregates.<T>countingDistinct(item -> requireNonNull(key.apply(item), "The key is null")));
    }

    /** Reads a source that ends. */
    public static ProcessorMetaSupplier read(Source<?> source) {
        return new BuiltIn(new SourceStep(requireNonNull(source)));
    }

    /** Reads an endless source, without timestamps. */
    public static ProcessorMetaSupplier read(StreamSource<?> source) {
        return new BuiltIn(new SourceStep(requireNonNull(source)));
    }

    /** Reads a source with event time. Within a split, an event may come up to {@code lag} after a later one. */
    public static <T> ProcessorMetaSupplier read(SplitSource<T> source, ToLongFn<? super T> timestamp, Duration lag) {
        TimestampStep timestamps = new TimestampStep(
                TimestampStep.Origin.FUNCTION,
                untyped(timestamp),
                Millis.notNegative("The lag", lag),
                TimestampStep.ANY_LEAD);
        return new BuiltIn(
                new SourceStep(requireNonNull(source), timestamps, SourceStep.DEFAULT_IDLE_TIMEOUT_MILLIS, false));
    }

    /** Writes to a sink. */
    public static ProcessorSupplier write(Sink<?> sink) {
        return new BuiltIn(new SinkStep(untyped(sink)));
    }

    /** Emits each entry of the engine's map once. A map that changes meanwhile may give missing or repeated entries. */
    public static ProcessorMetaSupplier readMap(String name) {
        return read(Sources.map(name));
    }

    /** As {@link #readMap(String)}, for a map in another cluster. */
    public static ProcessorMetaSupplier readMap(String name, ClientConfig cluster) {
        return read(Sources.map(name, cluster));
    }

    /** Puts each {@code Map.Entry} into the engine's map. */
    public static ProcessorMetaSupplier writeMap(String name) {
        return ProcessorMetaSupplier.of(write(Sinks.map(name)));
    }

    /** As {@link #writeMap(String)}, for a map in another cluster. */
    public static ProcessorMetaSupplier writeMap(String name, ClientConfig cluster) {
        return ProcessorMetaSupplier.of(write(Sinks.map(name, cluster)));
    }

    /** Emits the items of the engine's list in order, from one instance. */
    public static ProcessorMetaSupplier readList(String name) {
        return read(Sources.list(name));
    }

    /** As {@link #readList(String)}, for a list in another cluster. */
    public static ProcessorMetaSupplier readList(String name, ClientConfig cluster) {
        return read(Sources.list(name, cluster));
    }

    /** Adds each item to the engine's list; by default from one instance, which keeps the order of arrival. */
    public static ProcessorSupplier writeList(String name) {
        return inOrder(Sinks.list(name));
    }

    /** As {@link #writeList(String)}, for a list in another cluster. */
    public static ProcessorSupplier writeList(String name, ClientConfig cluster) {
        return inOrder(Sinks.list(name, cluster));
    }

    /** Gives each instance a thread of its own, so that its functions may block. */
    public static ProcessorSupplier nonCooperative(ProcessorSupplier supplier) {
        return supplier instanceof BuiltIn builtIn
                ? new BuiltIn(builtIn.step(), false, builtIn.parallelism())
                : new NonCooperative(requireNonNull(supplier));
    }

    /** Gives each processor a thread of its own, so that it may block. */
    public static ProcessorSupplier nonCooperative(SupplierFn<? extends Processor> processor) {
        return nonCooperative(ProcessorSupplier.of(processor));
    }

    /** Consumes its input and emits nothing. */
    public static ProcessorSupplier noop() {
        return ProcessorSupplier.of(NoopP::new);
    }

    private static ProcessorSupplier inOrder(Sink<Object> list) {
        return new BuiltIn(new SinkStep(list), true, 1);
    }

    private static ProcessorSupplier group(
            Fn<?, ?> key, SupplierFn<?> initial, BiFn<Object, Object, ?> function, @Nullable StatelessStep finish) {
        return fold(new Folding("accumulate", requireNonNull(initial), function, ITSELF), untyped(key), finish);
    }

    private static StatelessStep ofEntry(BiFn<?, ?, ?> finish) {
        BiFn<Object, Object, ?> function = untyped(finish);
        return new StatelessStep.Mapper("finish", item -> {
            Map.Entry<?, ?> entry = (Map.Entry<?, ?>) item;
            return function.apply(entry.getKey(), entry.getValue());
        });
    }

    private static ProcessorSupplier fold(
            Aggregate<Object, ?, ?> aggregate, @Nullable Fn<Object, ?> key, @Nullable StatelessStep finish) {
        return new BuiltIn(new InstanceFoldStep(aggregate, key, finish, false));
    }

    /** Edges carry no types: an item of the wrong one fails in the function that gets it. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    private static <F> F untyped(Object function) {
        return (F) requireNonNull(function, "A vertex's function must not be null");
    }
}
