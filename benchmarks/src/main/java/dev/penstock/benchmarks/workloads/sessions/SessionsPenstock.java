package dev.penstock.benchmarks.workloads.sessions;

import dev.penstock.aggregate.Aggregates;
import dev.penstock.benchmarks.engines.PenstockEngine;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.input.Event;
import dev.penstock.io.Sources;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.window.Windows;
import java.time.Duration;

final class SessionsPenstock {
    private SessionsPenstock() {}

    static void run(Trial trial) {
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(Sources.generate(trial.size(), Sessions::event))
                .addTimestamps(Event::timeMillis, Duration.ZERO)
                .groupingKey(Event::key)
                .window(Windows.session(Sessions.GAP))
                .aggregate(Aggregates.counting())
                .writeTo(PenstockEngine.checksum((sum, session) -> sum.add(
                        Sessions.fingerprint(session.key(), session.start(), session.end(), session.result()))));
        PenstockEngine.run(pipeline);
    }
}
