package dev.penstock.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.engine.seeded.SimulatedDisk;
import dev.penstock.storage.Disk;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Drives the file sink as the engine does, on a disk that loses power at random writes. */
class FileSinkCrashTest {
    private static final Path DIRECTORY = Path.of("/simulated/out").toAbsolutePath();
    private static final int ITEMS = 40;

    @Test
    void eachItemIsWrittenOnceWhereverThePowerIsCut() throws Exception {
        FileSink<String> parts = Sinks.files(DIRECTORY);
        FileSink<String> single = Sinks.<String>files(DIRECTORY.resolve("all")).singleFile();
        List<FileSink<String>> sinks = List.of(
                parts,
                parts.rollAtBytes(8),
                parts.rollEvery(Duration.ofMillis(5)).rollAtBytes(20),
                single);
        for (int seed = 0; seed < 600; seed++) {
            SimulatedDisk disk = new SimulatedDisk(seed);
            FileSink<String> sink = sinks.get(seed % sinks.size());
            List<String> expected = new ArrayList<>();
            int mode = seed % 3;
            if (mode > 0) {
                new Run(sink, disk, "old", new Random(seed)).execute();
                sink = mode == 1 ? sink.replace() : sink.append();
            }
            for (String prefix : mode == 2 ? List.of("old", "new") : List.of("new")) {
                IntStream.range(0, ITEMS).forEach(i -> expected.add(prefix + i));
            }

            new Run(sink, disk, "new", new Random(seed)).executeWithCrashes();

            assertThat(visibleLines(disk)).as("seed %d", seed).containsExactlyInAnyOrderElementsOf(expected);
        }
    }

    private static List<String> visibleLines(Disk disk) throws IOException {
        List<String> lines = new ArrayList<>();
        for (String name : disk.list(DIRECTORY)) {
            if (!name.startsWith(".")) {
                Path file = DIRECTORY.resolve(name);
                lines.addAll(new String(disk.read(file, 0, (int) disk.size(file)), StandardCharsets.UTF_8)
                        .lines()
                        .toList());
            }
        }
        return lines;
    }

    private static final class Run {
        private final FileSink<String> sink;
        private final SimulatedDisk disk;
        private final String prefix;
        private final Random random;
        private final FakeContext job = new FakeContext();

        // The last durable checkpoint.
        private int position;
        private List<Object> pending = List.of();

        Run(FileSink<String> sink, SimulatedDisk disk, String prefix, Random random) {
            this.sink = sink;
            this.disk = disk;
            this.prefix = prefix;
            this.random = random;
            job.disk = disk;
        }

        void executeWithCrashes() throws Exception {
            for (boolean done = false; !done; ) {
                disk.crashAfter(1 + random.nextInt(60));
                try {
                    execute();
                    done = true;
                    disk.powerCut();
                } catch (SimulatedDisk.Crash e) {
                    if (random.nextBoolean()) {
                        disk.powerCut();
                    } else {
                        disk.kill();
                    }
                }
                List<String> checkpointed =
                        IntStream.range(0, position).mapToObj(i -> prefix + i).toList();
                assertThat(visibleLines(disk))
                        .doesNotHaveDuplicates()
                        .allMatch(line -> line.startsWith("old") || checkpointed.contains(line));
            }
        }

        void execute() throws Exception {
            job.execution++;
            sink.check(job);
            List<FakeContext> tasks = IntStream.range(0, Math.min(sink.maxParallelism(), 1 + random.nextInt(3)))
                    .mapToObj(index -> job.task(job.execution, index))
                    .toList();
            List<TransactionalWriter<String>> writers =
                    tasks.stream().map(sink::open).toList();
            writers.get(0).recover(pending.stream().map(FakeContext::stored).toList());
            List<Map.Entry<TransactionalWriter<String>, Object>> uncommitted = new ArrayList<>();
            int next = position;
            do {
                for (int end = Math.min(ITEMS, next + random.nextInt(6)); next < end; next++) {
                    writers.get(random.nextInt(writers.size())).write(prefix + next);
                    tasks.forEach(task -> task.nowMillis++);
                }
                for (TransactionalWriter<String> writer : writers) {
                    Object prepared = writer.prepare(next == ITEMS, next == ITEMS);
                    if (prepared != null) {
                        uncommitted.add(Map.entry(writer, prepared));
                    }
                }
                boolean checkpointSucceeds = next == ITEMS || random.nextInt(4) > 0;
                if (checkpointSucceeds) {
                    position = next;
                    pending = uncommitted.stream().map(Map.Entry::getValue).toList();
                    for (Map.Entry<TransactionalWriter<String>, Object> output : uncommitted) {
                        output.getKey().commit(output.getValue());
                    }
                    uncommitted.clear();
                }
            } while (next < ITEMS);
        }
    }
}
