package dev.penstock.benchmarks.workloads.wordcount;

import dev.penstock.benchmarks.engines.Loops;
import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.input.Words;
import dev.penstock.benchmarks.input.ZipfText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

final class WordCountLoops {
    private WordCountLoops() {}

    static void run(Trial trial) throws IOException {
        List<Path> files = files(trial);
        Map<String, Long> totals = new ConcurrentHashMap<>();
        Loops.onEachThread(thread -> {
            Map<String, long[]> counts = new HashMap<>();
            read(files, thread, word -> counts.computeIfAbsent(word, key -> new long[1])[0]++);
            counts.forEach((word, count) -> totals.merge(word, count[0], Long::sum));
        });
        Checksum checksum = Checksum.open();
        totals.forEach((word, count) -> checksum.add(WordCount.fingerprint(word, count)));
    }

    /** Reads and splits the text, and counts nothing. */
    static void tokenize(Trial trial) throws IOException {
        List<Path> files = files(trial);
        Loops.onEachThread(thread -> {
            Checksum checksum = Checksum.open();
            read(files, thread, word -> checksum.add(word.charAt(0)));
        });
    }

    private static List<Path> files(Trial trial) throws IOException {
        try (Stream<Path> files = Files.list(ZipfText.directory(trial.size()))) {
            return files.toList();
        }
    }

    private static void read(List<Path> files, int thread, Consumer<String> action) {
        for (int i = thread; i < files.size(); i += Loops.THREADS) {
            try (Stream<String> lines = Files.lines(files.get(i))) {
                lines.forEach(line -> Words.forEach(line, action));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
