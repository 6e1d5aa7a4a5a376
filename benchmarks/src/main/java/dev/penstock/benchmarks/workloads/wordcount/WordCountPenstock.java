package dev.penstock.benchmarks.workloads.wordcount;

import dev.penstock.aggregate.Aggregates;
import dev.penstock.benchmarks.engines.PenstockEngine;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.input.Words;
import dev.penstock.benchmarks.input.ZipfText;
import dev.penstock.io.Sources;
import dev.penstock.pipeline.Pipeline;
import java.io.IOException;

final class WordCountPenstock {
    private WordCountPenstock() {}

    static void run(Trial trial) throws IOException {
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(Sources.files(ZipfText.directory(trial.size())))
                .<String>mapMulti(Words::forEach)
                .groupingKey(word -> word)
                .aggregate(Aggregates.counting())
                .writeTo(PenstockEngine.checksum((sum, count) -> sum.add(WordCount.fingerprint(count))));
        PenstockEngine.run(pipeline);
    }
}
