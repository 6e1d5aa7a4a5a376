package dev.penstock.benchmarks.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ZipfTextTest {
    @Test
    void hasTheWordsAskedForAtZipfFrequencies(@TempDir Path directory) throws IOException {
        ZipfText.write(directory, 100_003);

        Map<String, Integer> counts = new HashMap<>();
        try (Stream<Path> files = Files.list(directory)) {
            for (Path file : files.toList()) {
                Files.readAllLines(file)
                        .forEach(line -> Words.forEach(line, word -> counts.merge(word, 1, Integer::sum)));
            }
        }
        List<Integer> byRank =
                counts.values().stream().sorted(Comparator.reverseOrder()).toList();
        assertThat(byRank.stream().mapToInt(count -> count).sum()).isEqualTo(100_003);
        assertThat(byRank.get(9) * 10).isCloseTo(byRank.get(0), withinPercentage(15));
    }
}
