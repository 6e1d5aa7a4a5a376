package dev.penstock.benchmarks.workloads.timers;

import dev.penstock.benchmarks.engines.FlinkChecksum;
import dev.penstock.benchmarks.engines.FlinkCluster;
import dev.penstock.benchmarks.engines.FlinkEvents;
import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.harness.Trial;
import java.io.IOException;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.util.Collector;

final class TimersFlink {
    private TimersFlink() {}

    static void run(Trial trial) throws Exception {
        StreamExecutionEnvironment environment = FlinkCluster.environment(trial);
        FlinkEvents.timed(environment, trial.size(), Timers::item)
                // Flink serializes tuples faster than records.
                .map(
                        item -> Tuple2.of(item.key(), item.value()),
                        Types.<Tuple2<Long, Long>>TUPLE(Types.LONG, Types.LONG))
                .keyBy(item -> item.f0, Types.LONG)
                .process(new OrderTotal())
                .sinkTo(new FlinkChecksum<>(total -> Checksum.fingerprint(total.f0, total.f1)));
        FlinkCluster.run(environment);
    }

    private static final class OrderTotal extends KeyedProcessFunction<Long, Tuple2<Long, Long>, Tuple2<Long, Long>> {
        @SuppressWarnings("NullAway.Init")
        private transient ValueState<long[]> state;

        @Override
        public void open(OpenContext context) {
            state = getRuntimeContext().getState(new ValueStateDescriptor<>("total", long[].class));
        }

        @Override
        public void processElement(Tuple2<Long, Long> item, Context context, Collector<Tuple2<Long, Long>> out)
                throws IOException {
            long[] total = state.value();
            if (total == null) {
                total = new long[1];
                state.update(total);
                context.timerService().registerEventTimeTimer(context.timestamp() + Timers.DELAY_MILLIS);
            }
            // State on the heap may be changed in place, which saves a second look-up.
            total[0] += item.f1;
        }

        @Override
        public void onTimer(long time, OnTimerContext context, Collector<Tuple2<Long, Long>> out) throws IOException {
            out.collect(Tuple2.of(context.getCurrentKey(), state.value()[0]));
            state.clear();
        }
    }
}
