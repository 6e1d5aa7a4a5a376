package dev.penstock.benchmarks.workloads.sessions;

import dev.penstock.benchmarks.engines.FlinkChecksum;
import dev.penstock.benchmarks.engines.FlinkCluster;
import dev.penstock.benchmarks.engines.FlinkCounting;
import dev.penstock.benchmarks.engines.FlinkEvents;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.input.Event;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.windowing.assigners.EventTimeSessionWindows;

final class SessionsFlink {
    private SessionsFlink() {}

    static void run(Trial trial) throws Exception {
        StreamExecutionEnvironment environment = FlinkCluster.environment(trial);
        FlinkEvents.timed(environment, trial.size(), Sessions::event)
                // Only the key is serialized for the exchange.
                .map(Event::key)
                .keyBy(user -> user)
                .window(EventTimeSessionWindows.withGap(Sessions.GAP))
                .aggregate(new FlinkCounting<>(user -> 1), new FlinkCounting.Result())
                .sinkTo(new FlinkChecksum<>(
                        session -> Sessions.fingerprint(session.f0, session.f1, session.f2, session.f3)));
        FlinkCluster.run(environment);
    }
}
