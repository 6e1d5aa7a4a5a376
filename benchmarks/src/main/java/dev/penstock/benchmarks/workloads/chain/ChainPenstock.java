package dev.penstock.benchmarks.workloads.chain;

import dev.penstock.benchmarks.engines.PenstockEngine;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.io.Sources;
import dev.penstock.pipeline.Pipeline;

final class ChainPenstock {
    private ChainPenstock() {}

    static void run(Trial trial) {
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(Sources.generate(trial.size(), Chain::event))
                .map(Chain::price)
                .filter(Chain::isLarge)
                .map(Chain::addTax)
                .writeTo(PenstockEngine.checksum((sum, invoice) -> sum.add(Chain.fingerprint(invoice))));
        PenstockEngine.run(pipeline);
    }
}
