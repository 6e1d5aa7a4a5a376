package dev.penstock.benchmarks.workloads.breadth;

import static dev.penstock.benchmarks.workloads.breadth.Input.fingerprint;
import static java.util.Objects.requireNonNull;

import dev.penstock.benchmarks.engines.FlinkChecksum;
import dev.penstock.benchmarks.engines.FlinkCluster;
import dev.penstock.benchmarks.engines.FlinkCounting;
import dev.penstock.benchmarks.engines.FlinkEvents;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.workloads.breadth.Input.Item;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.api.java.typeutils.TypeExtractor;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.datastream.AsyncDataStream;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.streaming.api.windowing.assigners.EventTimeSessionWindows;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/** State is declared as a generic type, but stays on the heap and so never meets Kryo. */
final class BreadthFlink {
    private BreadthFlink() {}

    static void run(Plain plain, Input input, Trial trial) throws Exception {
        StreamExecutionEnvironment environment = FlinkCluster.environment(trial);
        environment.configure(Configuration.fromMap(Map.of("pipeline.generic-types", "true")));
        DataStream<Item> items = plain instanceof Plain.PerItem || plain instanceof Plain.Stateful<?>
                ? FlinkEvents.untimed(environment, trial.size(), input)
                : FlinkEvents.timed(environment, trial.size(), input);
        results(plain, input, items).sinkTo(new FlinkChecksum<>(result -> result));
        FlinkCluster.run(environment);
    }

    private static DataStream<Long> results(Plain plain, Input input, DataStream<Item> items) {
        if (plain instanceof Plain.PerItem job) {
            return values(items, job);
        }
        TypeInformation<Object> keyType = TypeExtractor.getForObject(input.key(input.at(0)));
        KeyedStream<Item, Object> keyed = items.keyBy(input::key, keyType);
        if (plain instanceof Plain.SelfJoin job) {
            return FlinkJoins.selfJoin(keyed, job);
        }
        if (plain instanceof Plain.Stateful<?> || plain instanceof Plain.Fold<?>) {
            return keyed.process(new PerKey(plain));
        }
        return keyed.window(
                        plain instanceof Plain.Sliding job
                                ? SlidingEventTimeWindows.of(
                                        Duration.ofMillis(job.sizeMillis()), Duration.ofMillis(job.stepMillis()))
                                : EventTimeSessionWindows.withGap(
                                        Duration.ofMillis(((Plain.Sessions) plain).gapMillis())))
                .aggregate(
                        new FlinkCounting<Item>(item -> 1),
                        (Object key, TimeWindow window, Iterable<Long> count, Collector<Long> out) ->
                                out.collect(fingerprint(
                                        key, window.getEnd() + count.iterator().next())),
                        TypeInformation.of(long[].class),
                        Types.LONG);
    }

    private static DataStream<Long> values(DataStream<Item> items, Plain.PerItem job) {
        return switch (job) {
            case MAP -> items.map(Item::value);
            case FILTER -> items.filter(Plain.PerItem::keeps).map(Item::value);
            case FLAT_MAP -> items.flatMap((item, out) -> out.collect(item.value()), Types.LONG);
            case MERGE ->
                items.filter(Plain.PerItem::isLeft)
                        .map(Item::value)
                        .union(items.filter(item -> !Plain.PerItem.isLeft(item)).map(Item::value));
            case REBALANCE -> items.rebalance().map(Item::value);
            case PARTITION ->
                items.partitionCustom((id, tasks) -> (int) (id % tasks), (KeySelector<Item, Long>) Item::id)
                        .map(Item::value);
            case ASYNC ->
                AsyncDataStream.<Item, Long>orderedWait(
                                items,
                                (item, result) -> result.complete(List.of(item.value())),
                                0,
                                TimeUnit.SECONDS,
                                1024)
                        .returns(Types.LONG);
        };
    }

    @SuppressWarnings("NullAway.Init") // Flink calls open first.
    private static final class PerKey extends KeyedProcessFunction<Object, Item, Long> {
        private final Plain plain;
        private final @Nullable Folding folding;
        private transient ValueState<Object> state;

        PerKey(Plain plain) {
            this.plain = plain;
            this.folding = plain instanceof Plain.Fold<?> job ? new Folding(job) : null;
        }

        @Override
        public void open(OpenContext context) {
            state = getRuntimeContext().getState(new ValueStateDescriptor<>("state", Object.class));
        }

        @Override
        @SuppressWarnings("unchecked")
        public void processElement(Item item, Context context, Collector<Long> out) throws Exception {
            Object value = state.value();
            if (folding != null) {
                if (value == null) {
                    value = folding.create();
                    state.update(value);
                    context.timerService().registerEventTimeTimer(Long.MAX_VALUE);
                }
                folding.add(value, item);
                return;
            }
            Plain.Stateful<Object> job = (Plain.Stateful<Object>) plain;
            if (value == null) {
                value = job.create().get();
                state.update(value);
            }
            long result = job.update().apply(value, item);
            if (result != Plain.NONE) {
                out.collect(fingerprint(context.getCurrentKey(), result));
            }
        }

        @Override
        public void onTimer(long time, OnTimerContext context, Collector<Long> out) throws Exception {
            out.collect(
                    fingerprint(context.getCurrentKey(), requireNonNull(folding).digest(state.value())));
        }
    }
}
