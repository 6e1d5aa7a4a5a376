package dev.penstock.benchmarks.workloads.chain;

import com.hazelcast.jet.pipeline.Pipeline;
import dev.penstock.benchmarks.engines.JetChecksum;
import dev.penstock.benchmarks.engines.JetEvents;
import dev.penstock.benchmarks.engines.JetMember;
import dev.penstock.benchmarks.harness.Trial;

final class ChainJet {
    private ChainJet() {}

    static void run(Trial trial) {
        Pipeline pipeline = Pipeline.create();
        JetEvents.untimed(pipeline, trial.size(), Chain::event)
                .map(Chain::price)
                .filter(Chain::isLarge)
                .map(Chain::addTax)
                .writeTo(JetChecksum.sink(Chain::fingerprint));
        JetMember.run(pipeline, trial);
    }
}
