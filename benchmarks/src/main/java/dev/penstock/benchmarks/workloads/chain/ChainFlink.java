package dev.penstock.benchmarks.workloads.chain;

import dev.penstock.benchmarks.engines.FlinkChecksum;
import dev.penstock.benchmarks.engines.FlinkCluster;
import dev.penstock.benchmarks.engines.FlinkEvents;
import dev.penstock.benchmarks.harness.Trial;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

final class ChainFlink {
    private ChainFlink() {}

    static void run(Trial trial) throws Exception {
        StreamExecutionEnvironment environment = FlinkCluster.environment(trial);
        FlinkEvents.untimed(environment, trial.size(), Chain::event)
                .map(Chain::price)
                .filter(Chain::isLarge)
                .map(Chain::addTax)
                .sinkTo(new FlinkChecksum<>(Chain::fingerprint));
        FlinkCluster.run(environment);
    }
}
