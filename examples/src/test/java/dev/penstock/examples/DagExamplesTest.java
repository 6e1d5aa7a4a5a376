package dev.penstock.examples;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.Penstock;
import dev.penstock.testkit.ProcessorHarness;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DagExamplesTest {
    private final Penstock engine = Penstock.embedded();

    @AfterEach
    void close() {
        engine.close();
    }

    @Test
    void theWordCountAddsUpItsPartialCounts(@TempDir Path directory) throws IOException {
        Files.writeString(directory.resolve("a.txt"), "To be, or\nnot to be");
        Files.writeString(directory.resolve("b.txt"), "be");
        assertThat(DagWordCount.count(engine, directory))
                .containsOnly(entry("to", 2L), entry("be", 3L), entry("or", 1L), entry("not", 1L));
    }

    @Test
    void theIndexScoresAllButTheStopWords() {
        List<TfIdf.Document> documents =
                List.of(new TfIdf.Document("one", "the cat, the cat sat"), new TfIdf.Document("two", "the dog sat"));
        assertThat(TfIdf.index(engine, documents, List.of("the")))
                .containsOnly(
                        entry("cat", Map.of("one", 2 * Math.log(2))),
                        entry("dog", Map.of("two", Math.log(2))),
                        entry("sat", Map.of("one", 0.0, "two", 0.0)));
    }

    @Test
    void theTokenizerKeepsItsStopWordsThroughRestores() {
        ProcessorHarness harness = ProcessorHarness.of(TfIdf.Tokenize::new)
                .input(1, List.of("a", "the"))
                .input(List.of(new TfIdf.Document("one", "A cat, the dog")));
        assertThat(harness.run())
                .containsExactly(new TfIdf.Occurrence("cat", "one"), new TfIdf.Occurrence("dog", "one"));
    }
}
