package dev.penstock.benchmarks.workloads.window;

import dev.penstock.benchmarks.engines.FlinkChecksum;
import dev.penstock.benchmarks.engines.FlinkCluster;
import dev.penstock.benchmarks.engines.FlinkCounting;
import dev.penstock.benchmarks.engines.FlinkEvents;
import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.harness.Setting;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.input.Event;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple4;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;

final class SlidingWindowFlink {
    private SlidingWindowFlink() {}

    static void run(Trial trial) throws Exception {
        StreamExecutionEnvironment environment = FlinkCluster.environment(trial);
        // Only the key is serialized for the exchange.
        KeyedStream<Long, Long> keys = FlinkEvents.timed(environment, trial.size(), SlidingWindow::event)
                .map(Event::key)
                .keyBy(key -> key);
        SlidingEventTimeWindows sliding = SlidingEventTimeWindows.of(SlidingWindow.SIZE, SlidingWindow.STEP);
        DataStream<Tuple4<Long, Long, Long, Long>> counts = trial.has(Setting.PANES)
                ? keys.window(TumblingEventTimeWindows.of(SlidingWindow.STEP))
                        .aggregate(new FlinkCounting<>(key -> 1), new FlinkCounting.Result())
                        .keyBy(pane -> pane.f0, Types.LONG)
                        .window(sliding)
                        .aggregate(new FlinkCounting<>(pane -> pane.f3), new FlinkCounting.Result())
                : keys.window(sliding).aggregate(new FlinkCounting<>(key -> 1), new FlinkCounting.Result());
        counts.sinkTo(new FlinkChecksum<>(count -> Checksum.fingerprint(count.f0, count.f2, count.f3)));
        FlinkCluster.run(environment);
    }
}
