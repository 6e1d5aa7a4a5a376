package dev.penstock.benchmarks.workloads.timers;

import static java.util.Objects.requireNonNull;

import dev.penstock.benchmarks.engines.PenstockEngine;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.input.Event;
import dev.penstock.io.Sources;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.state.KeyedContext;
import dev.penstock.state.KeyedProcessor;
import dev.penstock.state.StateSpec;
import dev.penstock.state.StateSpecs;
import dev.penstock.state.ValueState;
import java.time.Duration;
import java.util.Map;

final class TimersPenstock {
    private static final StateSpec<ValueState<long[]>> TOTAL = StateSpecs.value("total");

    private TimersPenstock() {}

    static void run(Trial trial) {
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(Sources.generate(trial.size(), Timers::item))
                .addTimestamps(Event::timeMillis, Duration.ZERO)
                .groupingKey(Event::key)
                .process(new OrderTotal())
                .writeTo(PenstockEngine.checksum((sum, total) -> sum.add(Timers.fingerprint(total))));
        PenstockEngine.run(pipeline);
    }

    private static final class OrderTotal implements KeyedProcessor<Long, Event, Map.Entry<Long, Long>> {
        @Override
        public void process(Event item, KeyedContext<Long, Map.Entry<Long, Long>> context) {
            ValueState<long[]> state = context.state(TOTAL);
            long[] total = state.read();
            if (total == null) {
                total = new long[1];
                state.write(total);
                context.setTimer(context.timestamp() + Timers.DELAY_MILLIS);
            }
            total[0] += item.value();
        }

        @Override
        public void onTimer(long time, KeyedContext<Long, Map.Entry<Long, Long>> context) {
            ValueState<long[]> state = context.state(TOTAL);
            context.emit(Map.entry(context.key(), requireNonNull(state.read())[0]));
            state.clear();
        }
    }
}
