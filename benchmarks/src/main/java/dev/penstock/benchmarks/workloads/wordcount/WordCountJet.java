package dev.penstock.benchmarks.workloads.wordcount;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.hazelcast.jet.aggregate.AggregateOperations;
import com.hazelcast.jet.core.processor.SourceProcessors;
import com.hazelcast.jet.pipeline.Pipeline;
import com.hazelcast.jet.pipeline.Sources;
import dev.penstock.benchmarks.engines.JetChecksum;
import dev.penstock.benchmarks.engines.JetMember;
import dev.penstock.benchmarks.engines.Loops;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.input.Words;
import dev.penstock.benchmarks.input.ZipfText;
import java.io.IOException;

final class WordCountJet {
    private WordCountJet() {}

    static void run(Trial trial) throws IOException {
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(Sources.<String>batchFromProcessor(
                        "files",
                        SourceProcessors.readFilesP(
                                ZipfText.directory(trial.size()).toString(),
                                UTF_8,
                                "*",
                                /* sharedFileSystem= */ true,
                                (file, line) -> line)))
                .setLocalParallelism(Loops.THREADS)
                .<String>flatMap(line -> new Words(line)::next)
                .groupingKey(word -> word)
                .aggregate(AggregateOperations.counting())
                .writeTo(JetChecksum.sink(WordCount::fingerprint));
        JetMember.run(pipeline, trial);
    }
}
