package dev.penstock.examples;

import dev.penstock.Penstock;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.function.Comparators;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Map;

/** Prints each word in the given files and directories with its count, the most frequent first. */
public final class WordCount {
    private WordCount() {}

    public static void main(String[] paths) {
        Pipeline pipeline = Pipeline.create();
        Stage<String> lines = pipeline.readFrom(Sources.files(Path.of(paths[0])));
        for (int i = 1; i < paths.length; i++) {
            lines = lines.merge(pipeline.readFrom(Sources.files(Path.of(paths[i]))));
        }
        Comparator<Map.Entry<String, Long>> mostFrequentFirst = Comparators.comparingLong(count -> -count.getValue());
        lines.flatMap(Words::of)
                .groupingKey(word -> word)
                .aggregate(Aggregates.counting())
                .sort(mostFrequentFirst.thenComparing(Comparators.comparing(Map.Entry::getKey)))
                .writeTo(Sinks.builder("print", context -> new PrintWriter(System.out, false, StandardCharsets.UTF_8))
                        .onFlush(PrintWriter::flush)
                        .build((out, count) -> out.print(count.getKey() + '\t' + count.getValue() + '\n')));

        try (Penstock engine = Penstock.bootstrap()) {
            engine.newJob(pipeline).join();
        }
    }
}
