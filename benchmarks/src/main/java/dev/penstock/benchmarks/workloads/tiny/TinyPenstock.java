package dev.penstock.benchmarks.workloads.tiny;

import dev.penstock.Penstock;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.benchmarks.engines.PenstockEngine;
import dev.penstock.io.Sources;
import dev.penstock.pipeline.Pipeline;
import java.io.IOException;

final class TinyPenstock {
    private TinyPenstock() {}

    public static void main(String[] args) throws IOException {
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(Sources.items(TinyJob.numbers()))
                .filter(TinyJob::isOdd)
                .groupingKey(TinyJob::lastDigit)
                .aggregate(Aggregates.counting())
                .writeTo(PenstockEngine.checksum((sum, count) -> sum.add(TinyJob.fingerprint(count))));
        try (Penstock engine = PenstockEngine.ENGINE) {
            engine.newJob(pipeline).join();
        }
        TinyJob.report();
    }
}
