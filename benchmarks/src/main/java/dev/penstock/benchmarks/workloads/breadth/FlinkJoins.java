package dev.penstock.benchmarks.workloads.breadth;

import static java.util.Objects.requireNonNull;

import dev.penstock.benchmarks.workloads.breadth.Input.Item;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.functions.co.KeyedCoProcessFunction;
import org.apache.flink.streaming.api.functions.co.ProcessJoinFunction;
import org.apache.flink.util.Collector;

/** The joins on Flink, whose DataStream API has an operator for the first and none for the second. */
@SuppressWarnings({"NullAway.Init", "SameNameButDifferent"}) // Flink calls open first, and has several Contexts.
final class FlinkJoins {
    private FlinkJoins() {}

    static DataStream<Long> selfJoin(KeyedStream<Item, Object> keyed, Plain.SelfJoin job) {
        return job == Plain.SelfJoin.INTERVAL
                ? keyed.intervalJoin(keyed)
                        .between(Duration.ZERO, Duration.ZERO)
                        .process(new Interval())
                : keyed.connect(keyed).process(new AsOf());
    }

    private static final class Interval extends ProcessJoinFunction<Item, Item, Long> {
        @Override
        public void processElement(Item left, Item right, Context context, Collector<Long> out) {
            Long result = Plain.SelfJoin.INTERVAL.result(left, right);
            if (result != null) {
                out.collect(result);
            }
        }
    }

    private static final class Sides {
        final TreeMap<Long, List<Item>> waiting = new TreeMap<>();
        final TreeMap<Long, Item> versions = new TreeMap<>();
    }

    private static final class AsOf extends KeyedCoProcessFunction<Object, Item, Item, Long> {
        private transient ValueState<Sides> state;

        @Override
        public void open(OpenContext context) {
            state = getRuntimeContext().getState(new ValueStateDescriptor<>("sides", Sides.class));
        }

        private Sides sides() throws IOException {
            Sides sides = state.value();
            if (sides == null) {
                sides = new Sides();
                state.update(sides);
            }
            return sides;
        }

        @Override
        public void processElement1(Item item, Context context, Collector<Long> out) throws IOException {
            sides().waiting
                    .computeIfAbsent(item.timeMillis(), time -> new ArrayList<>(1))
                    .add(item);
            context.timerService().registerEventTimeTimer(item.timeMillis());
        }

        @Override
        public void processElement2(Item version, Context context, Collector<Long> out) throws IOException {
            sides().versions.put(version.timeMillis(), version);
        }

        @Override
        public void onTimer(long time, OnTimerContext context, Collector<Long> out) throws IOException {
            Sides sides = sides();
            Map.Entry<Long, Item> version = requireNonNull(sides.versions.floorEntry(time));
            for (Item item : requireNonNull(sides.waiting.remove(time))) {
                out.collect(requireNonNull(Plain.SelfJoin.AS_OF.result(item, version.getValue())));
            }
            sides.versions.headMap(version.getKey()).clear();
        }
    }
}
