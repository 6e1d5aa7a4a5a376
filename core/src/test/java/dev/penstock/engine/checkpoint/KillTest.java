package dev.penstock.engine.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.storage.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real processes on the real disk. {@code destroyForcibly} sends SIGKILL. */
class KillTest {
    private static final int KILLED = 128 + 9;

    private final SplittableRandom random = new SplittableRandom(1);
    private final List<Process> processes = new ArrayList<>();

    @TempDir
    Path root;

    @AfterEach
    void endProcesses() throws InterruptedException {
        for (Process process : processes) {
            process.destroyForcibly().waitFor();
        }
    }

    private void writeInput(int lines) throws IOException {
        Path input = Files.createDirectory(root.resolve("input"));
        for (int file = 0; file < 4; file++) {
            Files.write(
                    input.resolve("events-" + file),
                    IntStream.range(0, lines / 4)
                            .mapToObj(line -> "user" + random.nextInt(40) + "," + (line - random.nextInt(50)))
                            .toList());
        }
    }

    private Process start(String run, int lineMicros) throws IOException {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:-UsePerfData",
                        "-cp",
                        System.getProperty("java.class.path"),
                        KilledJob.class.getName(),
                        root.resolve(run).toString(),
                        Integer.toString(random.nextInt(1, 5)),
                        Integer.toString(lineMicros))
                .redirectErrorStream(true)
                .start();
        processes.add(process);
        return process;
    }

    private void runToEnd(String run) throws Exception {
        Process process = start(run, 0);
        assertThat(process.inputReader().lines()).containsExactly("started");
        assertThat(process.waitFor()).isZero();
    }

    /** The sorted lines of each sink. Nothing may be left staged. */
    private Map<String, List<String>> output(String run) throws IOException {
        Map<String, List<String>> output = new TreeMap<>();
        for (String sink : List.of("windows", "counts", "copy")) {
            List<String> lines = new ArrayList<>();
            for (String name : Disk.local().list(root.resolve(run).resolve(sink))) {
                assertThat(name).doesNotStartWith(".");
                lines.addAll(Files.readAllLines(root.resolve(run).resolve(sink).resolve(name)));
            }
            output.put(sink, lines.stream().sorted().toList());
        }
        return output;
    }

    @Test
    void aSecondProcessIsRefusedUntilTheFirstIsKilled() throws Exception {
        writeInput(1000);
        Process first = start("run", 1_000_000);
        assertThat(first.inputReader().readLine()).isEqualTo("started");
        Process second = start("run", 0);
        assertThat(second.inputReader().readLine()).contains("is running already");
        assertThat(second.waitFor()).isNotZero();

        assertThat(first.destroyForcibly().waitFor()).isEqualTo(KILLED);
        runToEnd("run");
        assertThat(output("run").get("counts")).hasSize(1000);
    }

    @Test
    @Tag("long")
    void fiftyKillsLeaveTheOutputOfAnUndisturbedRun() throws Exception {
        int lines = 400_000;
        writeInput(lines);
        runToEnd("undisturbed");
        Set<Integer> committedParts = new HashSet<>();
        for (int kill = 0; kill < 50; kill++) {
            Process process = start("killed", 200);
            assertThat(process.inputReader().readLine()).isEqualTo("started");
            int parts = countParts();
            // Most kills come after new output, however slow the machine; the others meet the restore.
            while (kill % 5 != 0 && process.isAlive() && countParts() == parts) {
                Thread.sleep(2);
            }
            Thread.sleep(random.nextInt(200));
            assertThat(process.destroyForcibly().waitFor()).as("kill %d", kill).isEqualTo(KILLED);
            committedParts.add(countParts());
        }
        runToEnd("killed");
        assertThat(committedParts).hasSizeGreaterThanOrEqualTo(40);
        assertThat(output("undisturbed").get("counts")).hasSize(lines);
        assertThat(output("killed").equals(output("undisturbed")))
                .as("the outputs are equal")
                .isTrue();
    }

    private int countParts() throws IOException {
        return (int) Disk.local().list(root.resolve("killed").resolve("windows")).stream()
                .filter(name -> !name.startsWith("."))
                .count();
    }
}
