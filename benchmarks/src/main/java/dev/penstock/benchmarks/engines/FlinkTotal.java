package dev.penstock.benchmarks.engines;

import java.io.IOException;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.util.Collector;

/** Emits each key's total when the input ends. In streaming mode Flink's own sum emits every running total. */
public final class FlinkTotal<T> extends KeyedProcessFunction<String, T, Tuple2<String, Long>> {
    private final FlinkCounting.Weight<T> weight;

    @SuppressWarnings("NullAway.Init")
    private transient ValueState<long[]> state;

    public FlinkTotal(FlinkCounting.Weight<T> weight) {
        this.weight = weight;
    }

    @Override
    public void open(OpenContext context) {
        state = getRuntimeContext().getState(new ValueStateDescriptor<>("total", long[].class));
    }

    @Override
    public void processElement(T item, Context context, Collector<Tuple2<String, Long>> out) throws Exception {
        long[] total = state.value();
        if (total == null) {
            total = new long[1];
            state.update(total);
            context.timerService().registerEventTimeTimer(Long.MAX_VALUE);
        }
        // State on the heap may be changed in place, which saves a second look-up.
        total[0] += weight.of(item);
    }

    @Override
    public void onTimer(long time, OnTimerContext context, Collector<Tuple2<String, Long>> out) throws IOException {
        out.collect(Tuple2.of(context.getCurrentKey(), state.value()[0]));
    }
}
