package dev.penstock.examples;

import java.util.List;
import java.util.Map;
import java.nio.file.Path;
import dev.penstock.io.Sources;
import java.nio.charset.StandardCharsets;
import dev.penstock.Penstock;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import java.io.PrintWriter;

/** Prints each word in the given files and directories with its count, the most frequent first. */
public final class WordCount {
    private WordCount() {}

    public static void main(String[] paths) {
        Pipeline pipeline = Pipeline.create();
        Stage<String> lines = pipeline.readFrom(Sources.files(Path.of(paths[0])));
        for (int i = 1; i < paths.length; i++) {
            lines = lines.merge(pipeline.readFrom(Sources.files(Path.of(paths[i]))));
        }
        Stage<Map.Entry<String, Long>> counts =
                lines.flatMap(Words::of).groupingKey(word -> word).aggregate(Aggregates.counting());

        try (Penstock engine = Penstock.bootstrap()) {
            print(engine.collect(counts));
        }
    }

    private static void print(List<Map.Entry<String, Long>> counts) {
        PrintWriter out = new PrintWriter(System.out, false, StandardCharsets.UTF_8);
        counts.stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry::getKey))
                .forEachOrdered(count -> out.print(count.getKey() + '\t' + count.getValue() + '\n'));
        out.flush();
    }
}
