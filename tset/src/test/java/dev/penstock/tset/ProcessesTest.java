package dev.penstock.tset;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs {@link WordCounts} as a user would, and watches its console and its processes. */
@Timeout(value = 4, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("long")
class ProcessesTest {
    @TempDir
    Path temporary;

    private Process submitter;
    private BufferedReader console;
    private final StringBuilder otherLines = new StringBuilder();
    private final Map<String, Integer> counts = new HashMap<>();
    private final Set<Long> workers = new HashSet<>();

    @AfterEach
    void endSubmitter() {
        submitter.destroyForcibly().onExit().join();
    }

    /** Starts the program, and reads its console until all counts are there or it ends. */
    private void run(String mode) throws IOException {
        submitter = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Dsun.misc.unsafe.memory.access=allow",
                        "-Dfile.encoding=UTF-8",
                        "-Dstdout.encoding=UTF-8",
                        "-Djava.io.tmpdir=" + temporary,
                        "-Dpenstock.param.colour=green",
                        "-cp",
                        System.getProperty("java.class.path"),
                        WordCounts.class.getName(),
                        mode)
                .redirectErrorStream(true)
                .start();
        console = submitter.inputReader(UTF_8);
        int words = WordCounts.expected().size();
        while (counts.size() < words && readLine()) {}
    }

    private boolean readLine() throws IOException {
        String line = console.readLine();
        String[] fields = String.valueOf(line).split(" ", -1);
        if (fields[0].equals("count")) {
            assertThat(counts.put(fields[1], Integer.valueOf(fields[2])))
                    .as(line)
                    .isNull();
        } else if (fields[0].equals("worker")) {
            workers.add(Long.valueOf(fields[1]));
            assertThat(Integer.valueOf(fields[2]))
                    .as("heap less a survivor space")
                    .isBetween(480, 512);
            assertThat(line).as("processors and parameter").endsWith(" 1 green");
        } else if (line != null) {
            otherLines.append(line).append('\n');
        }
        return line != null;
    }

    private int exitStatus() throws Exception {
        while (readLine()) {}
        return submitter.waitFor();
    }

    private List<ProcessHandle> liveWorkers() {
        return workers.stream().flatMap(pid -> ProcessHandle.of(pid).stream()).toList();
    }

    private void assertRightTotalsFromTwoWorkers() {
        assertThat(counts).as("%s", otherLines).isEqualTo(WordCounts.expected());
        assertThat(workers).hasSize(2).doesNotContain(submitter.pid());
    }

    private void assertNothingIsLeft() {
        assertThat(workers).isNotEmpty();
        assertThat(liveWorkers()).isEmpty();
        assertThat(temporary).isEmptyDirectory();
    }

    @Test
    void batchWordCountRunsOnTwoWorkersAndLeavesNothing() throws Exception {
        run("batch");
        assertThat(exitStatus()).as("%s", otherLines).isZero();
        assertRightTotalsFromTwoWorkers();
        assertThat(otherLines).isEmpty();
        assertNothingIsLeft();
    }

    /** A terminal signals the whole process group; a supervisor, only the submitter. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void streamingWordCountRunsUntilCtrlC(boolean signalsWorkersToo) throws Exception {
        run("stream");
        List<String> kill = new ArrayList<>(List.of("sh", "-c", "kill -INT \"$@\"", "kill", "" + submitter.pid()));
        workers.stream().filter(pid -> signalsWorkersToo).forEach(pid -> kill.add(pid.toString()));
        assertThat(new ProcessBuilder(kill).start().waitFor()).isZero();
        assertThat(exitStatus()).isEqualTo(130);
        assertRightTotalsFromTwoWorkers();
        assertNothingIsLeft();
    }

    @Test
    void aFailureIsThrownAndLeavesNothing() throws Exception {
        run("fail");
        assertThat(exitStatus()).isOne();
        assertThat(otherLines).contains("JobFailedException: Stage \"mapToTuple\" failed", "key must not be null");
        assertNothingIsLeft();
    }

    @Test
    void workersThatRunOutOfMemoryFailTheJob() throws Exception {
        run("hoard");
        assertThat(exitStatus()).isOne();
        assertThat(otherLines).contains("needed more than its 512 MB");
        assertNothingIsLeft();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aLostWorkerFailsTheJobRatherThanEmptyItsCounts(int lost) throws Exception {
        run("stream");
        liveWorkers().stream().limit(lost).forEach(ProcessHandle::destroyForcibly);
        assertThat(exitStatus()).isOne();
        assertThat(otherLines).contains("JobFailedException: Worker process");
        assertNothingIsLeft();
    }

    @Test
    void workersEndWithASubmitterThatIsKilled() throws Exception {
        run("stream");
        List<ProcessHandle> running = liveWorkers();
        assertThat(running).hasSize(2);
        submitter.destroyForcibly();
        for (ProcessHandle worker : running) {
            assertThat(worker.onExit()).succeedsWithin(Duration.ofMinutes(1));
        }
    }
}
