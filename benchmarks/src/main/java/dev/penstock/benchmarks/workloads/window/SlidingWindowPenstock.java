package dev.penstock.benchmarks.workloads.window;

import dev.penstock.aggregate.Aggregates;
import dev.penstock.benchmarks.engines.PenstockEngine;
import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.input.Event;
import dev.penstock.io.Sources;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.window.Windows;
import java.io.IOException;
import java.time.Duration;

final class SlidingWindowPenstock {
    private SlidingWindowPenstock() {}

    static void run(Trial trial) throws IOException {
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(Sources.generate(trial.size(), SlidingWindow::event))
                .addTimestamps(Event::timeMillis, Duration.ZERO)
                .groupingKey(Event::key)
                .window(Windows.sliding(SlidingWindow.SIZE, SlidingWindow.STEP))
                .aggregate(Aggregates.counting())
                .writeTo(PenstockEngine.checksum(
                        (sum, count) -> sum.add(Checksum.fingerprint(count.key(), count.end(), count.result()))));
        PenstockEngine.run(pipeline, trial);
    }
}
