package dev.penstock.benchmarks.input;

import dev.penstock.benchmarks.harness.Directories;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Text whose 200,000 distinct words occur with Zipf's frequencies, the commonest being the shortest. It comes as a
 * directory of several files, because neither Jet nor Flink reads one text file in parallel.
 */
public final class ZipfText {
    private static final int VOCABULARY = 200_000;
    private static final int FILES = 8;
    private static final int WORDS_PER_LINE = 12;

    private ZipfText() {}

    /** The directory with a text of this many words, written on first use. */
    public static Path directory(long words) throws IOException {
        return Directories.input("zipf-" + words, directory -> write(directory, words));
    }

    static void write(Path directory, long words) throws IOException {
        String[] vocabulary = vocabulary();
        double[] cumulative = IntStream.rangeClosed(1, VOCABULARY)
                .mapToDouble(rank -> 1.0 / rank)
                .toArray();
        Arrays.parallelPrefix(cumulative, Double::sum);
        SplittableRandom random = new SplittableRandom(1);
        for (int file = 0; file < FILES; file++) {
            long count = (words + file) / FILES;
            try (Writer out = Files.newBufferedWriter(directory.resolve("part-" + file + ".txt"))) {
                for (long i = 1; i <= count; i++) {
                    int found = Arrays.binarySearch(cumulative, random.nextDouble(cumulative[VOCABULARY - 1]));
                    out.write(vocabulary[found < 0 ? -found - 1 : found]);
                    out.write(i % WORDS_PER_LINE == 0 || i == count ? '\n' : ' ');
                }
            }
        }
    }

    private static String[] vocabulary() {
        SplittableRandom random = new SplittableRandom(2);
        Set<String> words = new LinkedHashSet<>();
        while (words.size() < VOCABULARY) {
            int length = 2 + (int) Math.log10(words.size() + 1) + random.nextInt(4);
            words.add(new String(random.ints(length, 'a', 'z' + 1).toArray(), 0, length));
        }
        return words.toArray(String[]::new);
    }
}
