package dev.penstock.pipeline;

import static dev.penstock.pipeline.Draft.untyped;

import dev.penstock.aggregate.Aggregate;
import dev.penstock.dag.Processor;
import dev.penstock.dag.ProcessorStep;
import dev.penstock.dag.ProcessorSupplier;
import dev.penstock.engine.op.aggregate.AggregateStep;
import dev.penstock.engine.op.join.HashJoinStep;
import dev.penstock.engine.op.join.StreamJoinStep;
import dev.penstock.engine.op.sink.SinkStep;
import dev.penstock.engine.op.sort.LimitStep;
import dev.penstock.engine.op.sort.SortStep;
import dev.penstock.engine.op.source.TimestampStep;
import dev.penstock.engine.op.source.TimestampStep.Origin;
import dev.penstock.engine.op.stateless.ServiceSpec;
import dev.penstock.engine.op.stateless.StatelessStep;
import dev.penstock.function.BiConsumerFn;
import dev.penstock.function.BiFn;
import dev.penstock.function.ConsumerFn;
import dev.penstock.function.Fn;
import dev.penstock.function.PredicateFn;
import dev.penstock.function.SupplierFn;
import dev.penstock.function.ToLongFn;
import dev.penstock.internal.Millis;
import dev.penstock.io.Sink;
import dev.penstock.job.Failure;
import dev.penstock.operator.Routing;
import dev.penstock.plan.Link;
import dev.penstock.plan.Plan;
import dev.penstock.plan.Step;
import dev.penstock.window.Window;
import java.time.Duration;
import java.util.Comparator;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A stream of items in a pipeline, bounded or endless. Each method adds a step that reads this stage; call several to
 * fan out.
 *
 * <p>Items are never null and are shared by reference, so do not change one after emitting it. All tasks of a stage call
 * the same function object, from several threads. Functions must not block: use {@link #mapUsingService} or
 * {@link #mapAsync} for those that would.
 */
public final class Stage<T> {
    private static final int DEFAULT_CALLS_IN_FLIGHT = 256;
    private static final Duration DEFAULT_CALL_TIMEOUT = Duration.ofMinutes(1);

    final Draft draft;

    Stage(Draft draft) {
        this.draft = draft;
    }

    /** Emits the function's result for each item, and nothing where that is null. */
    public <R> Stage<R> map(Fn<? super T, ? extends @Nullable R> function) {
        return then(new StatelessStep.Mapper("map", untyped(function)));
    }

    /** Keeps the items that pass a test. */
    public Stage<T> filter(PredicateFn<? super T> test) {
        return then(new StatelessStep.Filter(untyped(test)));
    }

    /** Emits the non-null elements of the function's result, lazily: there may be any number of them. */
    public <R> Stage<R> flatMap(Fn<? super T, ? extends @Nullable Iterable<? extends R>> function) {
        return then(new StatelessStep.FlatMap(untyped(function)));
    }

    /** Emits what the function gives to the consumer. Quicker than {@link #flatMap}, but it cannot pause within a call. */
    public <R> Stage<R> mapMulti(BiConsumerFn<? super T, ? super Consumer<R>> function) {
        return then(new StatelessStep.MapMulti(untyped(function)));
    }

    /** Runs an action on each item and passes the item on. */
    public Stage<T> peek(ConsumerFn<? super T> action) {
        return then(new StatelessStep.Mapper("peek", new Peek(untyped(action))));
    }

    /** Maps with the help of a service. The stage gets threads of its own, so the function may block. */
    public <S, R> Stage<R> mapUsingService(
            Service<S> service, BiFn<? super S, ? super T, ? extends @Nullable R> function) {
        return then(new StatelessStep.MapUsingService(service.spec, untyped(function)));
    }

    /** As {@link #mapAsync(Fn, int, Duration)}, with at most 256 calls in flight and a timeout of one minute. */
    public <R> Stage<R> mapAsync(Fn<? super T, ? extends CompletionStage<? extends R>> call) {
        return mapAsync(call, DEFAULT_CALLS_IN_FLIGHT, DEFAULT_CALL_TIMEOUT);
    }

    /**
     * Starts a call for each item and emits the non-null results in the order of their items.
     *
     * @param maxInFlight the most calls that the stage's tasks have open together
     * @param timeout after this a call is cancelled, and its item fails with a {@link TimeoutException}
     */
    public <R> Stage<R> mapAsync(
            Fn<? super T, ? extends CompletionStage<? extends R>> call, int maxInFlight, Duration timeout) {
        Fn<Object, CompletionStage<?>> function = untyped(call);
        return async(null, (none, item) -> function.apply(item), maxInFlight, timeout);
    }

    /** As {@link #mapAsync(Fn, int, Duration)}, with a service to make the calls on. */
    public <S, R> Stage<R> mapAsync(
            Service<S> service,
            BiFn<? super S, ? super T, ? extends CompletionStage<? extends R>> call,
            int maxInFlight,
            Duration timeout) {
        return async(service.spec, untyped(call), maxInFlight, timeout);
    }

    private <R> Stage<R> async(
            @Nullable ServiceSpec service,
            BiFn<Object, Object, CompletionStage<?>> call,
            int maxInFlight,
            Duration timeout) {
        if (maxInFlight < 1) {
            throw new IllegalArgumentException("mapAsync needs at least one call in flight, not " + maxInFlight);
        }
        return then(new StatelessStep.MapAsync(service, call, maxInFlight, Millis.positive("The timeout", timeout)));
    }

    /**
     * Joins each item with each row of a bounded table that has its key, and drops items that have none. The table is
     * read to its end first, and held in the heap, once in each process. Results keep their item's timestamp.
     */
    public <K, B, R> Stage<R> hashJoin(
            Stage<B> table,
            Fn<? super T, ? extends K> key,
            Fn<? super B, ? extends K> tableKey,
            BiFn<? super T, ? super B, ? extends @Nullable R> function) {
        return hashJoin(table, new HashJoinStep(untyped(key), untyped(tableKey), untyped(function), false));
    }

    /** As {@link #hashJoin}, but joins an item that has no row with null. */
    public <K, B, R> Stage<R> leftHashJoin(
            Stage<B> table,
            Fn<? super T, ? extends K> key,
            Fn<? super B, ? extends K> tableKey,
            BiFn<? super T, ? super @Nullable B, ? extends @Nullable R> function) {
        return hashJoin(table, new HashJoinStep(untyped(key), untyped(tableKey), untyped(function), true));
    }

    private <R> Stage<R> hashJoin(Stage<?> table, HashJoinStep step) {
        Link rows = table.link(draft.pipeline, HashJoinStep.TABLE, Routing.BROADCAST);
        return draft.pipeline.stage(
                step,
                link(draft.pipeline, HashJoinStep.ITEMS, Routing.FORWARD),
                new Link(rows.from(), rows.port(), rows.ordinal(), rows.routing(), -1));
    }

    /** Runs the items through processors of the DAG API, which a function such as a constructor makes. */
    public <R> Stage<R> customTransform(String name, SupplierFn<? extends Processor> processor) {
        return customTransform(name, ProcessorSupplier.of(processor));
    }

    /** Runs the items through processors of the DAG API. */
    public <R> Stage<R> customTransform(String name, ProcessorSupplier processors) {
        return this.<R>then(ProcessorStep.of(processors)).setName(name);
    }

    /** The items of this stage and another. */
    public Stage<T> merge(Stage<? extends T> other) {
        return draft.pipeline.merge(this, other);
    }

    /** Applies a reusable piece of pipeline to this stage. */
    public <R> R apply(Function<? super Stage<T>, ? extends R> piece) {
        return piece.apply(this);
    }

    /** Deals the items out over all tasks of the next steps. Their order is lost. */
    public Stage<T> rebalance() {
        return then(new StatelessStep.Pass("rebalance"), Routing.ROUND_ROBIN);
    }

    /** Sends each item to the task of the next steps that the partitioner picks. */
    public Stage<T> partition(Partitioner<? super T> partitioner) {
        Partitioner<Object> function = untyped(partitioner);
        return then(new StatelessStep.Pass("partition"), Routing.custom(function::partition));
    }

    /** Gives timestamps to bounded input in any order. Nothing is late; windows fire when the input ends. */
    public Stage<T> addTimestamps(ToLongFn<? super T> timestamp) {
        return timestamps(timestamp, TimestampStep.UNORDERED);
    }

    /** Gives timestamps to items that, within their source split, come at most {@code lag} after a later one. */
    public Stage<T> addTimestamps(ToLongFn<? super T> timestamp, Duration lag) {
        return timestamps(timestamp, Millis.notNegative("The lag", lag));
    }

    /** Gives up event time, so that the TTLs of later stages go by the wall clock. */
    public Stage<T> withoutTimestamps() {
        return then(new StatelessStep.DropTime());
    }

    private Stage<T> timestamps(ToLongFn<? super T> timestamp, long lagMillis) {
        return then(new TimestampStep(Origin.FUNCTION, untyped(timestamp), lagMillis, draft.maxLeadMillis));
    }

    /** Groups the items by a key, which compares by content and must not be null. */
    public <K> KeyedStage<K, T> groupingKey(Fn<? super T, ? extends K> key) {
        return new KeyedStage<>(this, Routing.byKey(key));
    }

    /** Divides all items into windows. */
    public WindowedStage<T> window(Window window) {
        return new WindowedStage<>(this, window);
    }

    /** Keeps the first of equal items. It remembers every item that it has seen. */
    public Stage<T> distinct() {
        return groupingKey(item -> item).distinct();
    }

    /**
     * Sorts a bounded stage, on disk if need be. The order survives stateless steps into {@link #limit}, {@code collect}
     * and a sink with one writer. Equal items keep their order if they come from one source split. Timestamps are dropped.
     */
    public Stage<T> sort(Comparator<? super T> order) {
        return then(new SortStep(untyped(order), SortStep.ALL), Routing.TO_ONE);
    }

    /**
     * Passes on the first {@code items} items and drops the rest. The sources that nothing else reads then end, also
     * endless ones. A sort right before it keeps no more than that many.
     */
    public Stage<T> limit(long items) {
        return then(new LimitStep(items), Routing.TO_ONE);
    }

    /** Aggregates all items of a bounded stage into one result, also if there are none. */
    public <R> Stage<R> aggregate(Aggregate<? super T, ?, R> aggregate) {
        return then(new AggregateStep(untyped(aggregate), false), Routing.TO_ONE);
    }

    /** Writes the items to a sink. */
    public SinkStage writeTo(Sink<? super T> sink) {
        return new SinkStage(draft.pipeline.add(new SinkStep(untyped(sink)), link(draft.pipeline, 0, Routing.FORWARD)));
    }

    /** The items that this stage's functions throw on, or that its source cannot parse. With this in the job, it goes on. */
    public Stage<Failure> failures() {
        return draft.sideOutput(Link.FAILURES, "failures");
    }

    /** The events, of either input, that came too late for the join that this stage is. They have no timestamps. */
    public Stage<Object> lateEvents() {
        if (!(draft.step instanceof StreamJoinStep)) {
            throw new IllegalStateException("Only a streaming join has late events here, and this is "
                    + draft.step.kind() + ". For windows, call lateEvents on the result of window.");
        }
        return draft.sideOutput(Link.LATE, "lateEvents");
    }

    /** Names the stage in errors, metrics and checkpoints. A name keeps its state safe through changes to the pipeline. */
    public Stage<T> setName(String name) {
        draft.setName(name);
        return this;
    }

    /**
     * Sets the number of tasks that run this stage. On the way to a keyed stage, items keep their order and so stay with
     * as many tasks as read them; call {@link #rebalance} first to spread them further.
     */
    public Stage<T> setParallelism(int tasks) {
        draft.setParallelism(tasks);
        return this;
    }

    /** Internal: the plan of this stage's bounded pipeline, with one more sink, of one task, that reads this stage. */
    public Plan toPlan(Sink<? super T> sink) {
        return draft.pipeline.toPlanWith(new SinkStep(untyped(sink)), link(draft.pipeline, 0, Routing.FORWARD));
    }

    /** A link from this stage to an input of a new node in {@code pipeline}. */
    Link link(Pipeline pipeline, int ordinal, Routing routing) {
        if (pipeline != draft.pipeline) {
            throw new IllegalArgumentException("These stages belong to different pipelines");
        }
        return new Link(draft.id, Link.MAIN, ordinal, routing, 0);
    }

    <R> Stage<R> then(Step step, Routing routing) {
        return draft.pipeline.stage(step, link(draft.pipeline, 0, routing));
    }

    private <R> Stage<R> then(Step step) {
        return then(step, Routing.FORWARD);
    }
}
