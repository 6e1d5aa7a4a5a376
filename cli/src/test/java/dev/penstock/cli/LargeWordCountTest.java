package dev.penstock.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("long")
class LargeWordCountTest {
    private static final long TEXT_BYTES = 2L << 30;
    private static final int VOCABULARY = 200_000;

    @TempDir
    Path directory;

    @Test
    void twoGigabytesInASmallHeapAgreeWithWhatWasWritten() throws Exception {
        List<String> words = IntStream.range(0, VOCABULARY)
                .mapToObj(i -> Integer.toString(i * 7919, 36) + (i % 50 == 7 ? "é" : ""))
                .toList();
        long[] counts = writeText(words);
        List<String> expected = IntStream.range(0, VOCABULARY)
                .boxed()
                .filter(i -> counts[i] > 0)
                .sorted(Comparator.<Integer>comparingLong(i -> -counts[i]).thenComparing(words::get))
                .map(i -> words.get(i) + '\t' + counts[i])
                .toList();

        Shell.Result result = new Shell(directory).with("JAVA_OPTS", "-Xmx256m").run("penstock example wordcount text");

        assertThat(result.status()).as(result.err()).isZero();
        assertThat(result.out().lines().toList()).isEqualTo(expected);
    }

    /** Writes words with roughly Zipf frequencies, in mixed case, and returns how often it wrote each. */
    private long[] writeText(List<String> words) throws IOException {
        List<byte[]> spellings = words.stream()
                .flatMap(word -> Stream.of(word + ' ', word + ", ", word.toUpperCase(Locale.ROOT) + ' ', word + ".\n"))
                .map(text -> text.getBytes(StandardCharsets.UTF_8))
                .toList();
        long[] counts = new long[words.size()];
        SplittableRandom random = new SplittableRandom(1);
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(directory.resolve("text")), 1 << 16)) {
            for (long written = 0; written < TEXT_BYTES; ) {
                int word = (int) Math.exp(random.nextDouble() * Math.log(VOCABULARY)) - 1;
                byte[] bytes = spellings.get(4 * word + Math.max(0, random.nextInt(-8, 4)));
                out.write(bytes);
                written += bytes.length;
                counts[word]++;
            }
        }
        return counts;
    }
}
