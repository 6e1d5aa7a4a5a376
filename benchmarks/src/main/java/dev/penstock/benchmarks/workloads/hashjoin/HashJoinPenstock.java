package dev.penstock.benchmarks.workloads.hashjoin;

import dev.penstock.benchmarks.engines.PenstockEngine;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.input.Event;
import dev.penstock.io.Sources;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;

final class HashJoinPenstock {
    private HashJoinPenstock() {}

    static void run(Trial trial) {
        Pipeline pipeline = Pipeline.create();
        Stage<Event> products = pipeline.readFrom(Sources.generate(HashJoin.PRODUCTS, HashJoin::product));
        pipeline.readFrom(Sources.generate(trial.size(), HashJoin::sale))
                .hashJoin(products, Event::key, Event::key, HashJoin::price)
                .writeTo(PenstockEngine.checksum((sum, sale) -> sum.add(HashJoin.fingerprint(sale))));
        PenstockEngine.run(pipeline);
    }
}
