package dev.penstock.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.io.FileSink;
import dev.penstock.io.Sinks;
import dev.penstock.pipeline.SinkStage;
import dev.penstock.storage.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A sink of a random pipeline, and a reader who keeps all that it has ever shown. */
final class Output {
    private final Path directory;
    private final Ledger<Item> ledger;
    private final List<String> expected;
    private final Map<String, String> filesSeen = new HashMap<>();

    Output(Branch branch, Scenario scenario, int number) {
        directory = Path.of("/simulated/out-" + number);
        ledger = new Ledger<>(scenario.world);
        expected = branch.items().stream().map(Item::line).sorted().toList();
        FileSink<Item> files = Sinks.files(directory, Item::line);
        SinkStage sink = branch.stage()
                .writeTo(
                        switch (scenario.between(0, 7)) {
                            case 0 -> files.rollAtBytes(40);
                            case 1 -> files.rollEvery(Duration.ofMillis(15));
                            case 2 -> files.replace();
                            case 3 ->
                                Sinks.<Item>files(directory.resolve("all"), Item::line)
                                        .singleFile();
                            case 4 -> files;
                            default -> ledger.sink();
                        });
        if (scenario.oneIn(5)) {
            sink.setParallelism(scenario.between(1, 3));
        }
    }

    /** Reads the files that are visible now. One that was visible before must not have changed. */
    Map<String, String> look(Disk disk) throws IOException {
        Map<String, String> files = new HashMap<>();
        for (String name : disk.list(directory)) {
            if (!name.startsWith(".")) {
                Path file = directory.resolve(name);
                String text = new String(disk.read(file, 0, (int) disk.size(file)), UTF_8);
                files.put(name, text);
                if (!filesSeen.computeIfAbsent(name, first -> text).equals(text)) {
                    throw new AssertionError("Committed output changed in " + file);
                }
            }
        }
        return files;
    }

    /** Checks that the output is exactly the naive result, and that nothing else was ever shown. */
    void verify(Disk disk) throws IOException {
        if (!look(disk).equals(filesSeen)) {
            throw new AssertionError("Committed output vanished from " + directory);
        }
        List<String> actual = Stream.concat(
                        filesSeen.values().stream().flatMap(String::lines),
                        ledger.items().stream().map(Item::line))
                .sorted()
                .toList();
        if (!actual.equals(expected)) {
            throw new AssertionError("Wrong output in " + directory + ": missing " + without(expected, actual)
                    + ", surplus " + without(actual, expected));
        }
    }

    private static List<String> without(List<String> lines, List<String> removed) {
        List<String> rest = new ArrayList<>(lines);
        removed.forEach(rest::remove);
        return rest;
    }
}
