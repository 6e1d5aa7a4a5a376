package dev.penstock.io;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever happens to the files, each line arrives once and none is late. {@code -Dseed=N} replays a failure. */
class WatchSimulationTest {
    private static final Path LOGROTATE = Path.of("/usr/sbin/logrotate");

    @TempDir
    Path directory;

    @Test
    void randomRotationsLinksDeletionsAndRestarts() throws Exception {
        simulate(0, 12);
    }

    @Test
    @Tag("long")
    void manyMoreSeeds() throws Exception {
        simulate(12, 150);
    }

    private void simulate(int from, int to) throws Exception {
        Integer only = Integer.getInteger("seed");
        for (int seed = only == null ? from : only; seed < (only == null ? to : only + 1); seed++) {
            Path logs = Files.createDirectory(directory.resolve("seed-" + seed));
            try (WatchedJob job = new WatchedJob(logs, seed % 2 == 0 ? "*" : "*.log", seed)) {
                new Servers(logs, job, new Random(seed)).run();
                assertThat(job.results()).as("seed %d", seed).containsExactlyInAnyOrderElementsOf(job.expected);
            }
        }
    }

    /** Three writers and their rotators, between whose steps the job may look, crash or come back. */
    private static final class Servers {
        private final Path logs;
        private final WatchedJob job;
        private final Random random;
        private boolean up = true;
        private int generation;

        Servers(Path logs, WatchedJob job, Random random) {
            this.logs = logs;
            this.job = job;
            this.random = random;
        }

        void run() throws IOException {
            for (int server = 0; server < 3; server++) {
                write("web" + server + ".log");
            }
            job.start(1 + random.nextInt(3));
            job.rig.checkpoint();
            for (int step = 0; step < 40; step++) {
                step("web" + random.nextInt(3) + ".log");
                interfere();
                if (up && random.nextInt(5) == 0) {
                    job.rig.checkpoint();
                }
            }
            if (!up) {
                job.start(2);
            }
        }

        private void write(String name) throws IOException {
            for (int lines = 1 + random.nextInt(8); lines > 0; lines--) {
                job.write(name, random.nextInt(WatchedJob.LAG_MILLIS));
            }
        }

        private void step(String name) throws IOException {
            write(name);
            interfere();
            Path log = logs.resolve(name);
            Path rotated = logs.resolve(name + "." + ++generation);
            switch (random.nextInt(9)) {
                case 0 -> Files.move(log, rotated);
                case 1 -> copyAndTruncate(log, rotated);
                case 2 -> compress(Files.move(log, rotated));
                case 3 -> {
                    copyAndTruncate(log, rotated);
                    compress(rotated);
                }
                case 4 -> Files.createSymbolicLink(logs.resolve("link" + generation + ".log"), log);
                case 5 -> {
                    Path link = Files.createLink(logs.resolve("hard" + generation + ".log"), log);
                    interfere();
                    Files.delete(link);
                }
                case 6 -> deleteWithUnreadLines(name);
                default -> {}
            }
        }

        private void copyAndTruncate(Path log, Path copy) throws IOException {
            byte[] text = Files.readAllBytes(log);
            writeInTwoSteps(copy, text);
            Files.write(log, new byte[0]);
        }

        private void compress(Path file) throws IOException {
            interfere();
            writeInTwoSteps(Path.of(file + ".gz"), Gzip.of(Files.readString(file)));
            Files.delete(file);
        }

        private void writeInTwoSteps(Path file, byte[] bytes) throws IOException {
            Files.write(file, Arrays.copyOf(bytes, random.nextInt(bytes.length)));
            interfere();
            Files.write(file, bytes);
            interfere();
        }

        /** Only a job that stays up until its next checkpoint can keep such lines. */
        private void deleteWithUnreadLines(String name) throws IOException {
            if (up) {
                job.look();
                write(name);
                Files.delete(logs.resolve(name));
                job.look();
                job.rig.checkpoint();
            }
        }

        private void interfere() {
            int choice = random.nextInt(10);
            if (up && choice < 4) {
                job.look();
            } else if (up && choice == 4) {
                job.rig.crash();
                up = false;
            } else if (!up && choice < 2) {
                job.start(1 + random.nextInt(3));
                up = true;
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "create, *", "create compress, *.log", "create compress delaycompress, *",
        "copytruncate, *.log", "copytruncate compress, *", "copytruncate compress delaycompress, *.log"
    })
    void theRealLogrotate(String directives, String glob) throws Exception {
        assumeTrue(Files.isExecutable(LOGROTATE) || System.getProperty("penstock.requireLogrotate") != null);
        Path logs = Files.createDirectory(directory.resolve("logs"));
        Path config = Files.writeString(
                directory.resolve("config"), logs + "/*.log {\nrotate 20\n" + directives.replace(' ', '\n') + "\n}\n");
        Files.setPosixFilePermissions(config, PosixFilePermissions.fromString("rw-------"));
        try (WatchedJob job = new WatchedJob(logs, glob, 0)) {
            for (int round = 0; round < 8; round++) {
                for (int line = 0; line < 20; line++) {
                    job.write("web" + line % 2 + ".log", 0);
                }
                if (round == 0 || round == 6) {
                    job.start(2);
                    job.rig.checkpoint();
                } else if (round == 3) {
                    job.rig.crash();
                }
                Process rotation = new ProcessBuilder(
                                LOGROTATE.toString(),
                                "-f",
                                "-s",
                                directory.resolve("state").toString(),
                                config.toString())
                        .redirectErrorStream(true)
                        .start();
                String output = new String(rotation.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
                assertThat(rotation.waitFor()).as(output).isZero();
                if (round < 3 || round >= 6) {
                    job.look();
                }
            }
            assertThat(job.results()).containsExactlyInAnyOrderElementsOf(job.expected);
        }
    }

    @Test
    void aBacklogAfterIdlenessIsNotLate() throws Exception {
        try (WatchedJob job = new WatchedJob(directory, "*.log", 0)) {
            job.write("web0.log", 0);
            job.start(3);
            for (int round = 0; round < 3; round++) {
                job.look();
                job.rig.advance(120_000);
                for (int line = 0; line < 90; line++) {
                    job.write("web" + line % 3 + ".log", 0);
                }
            }
            assertThat(job.results()).containsExactlyInAnyOrderElementsOf(job.expected);
        }
    }

    @Test
    void everyTaskGetsFiles() throws Exception {
        for (int i = 0; i < 12; i++) {
            Files.writeString(directory.resolve("web" + i + ".log"), "a\n");
        }
        FakeContext context = FakeContext.withTasks(3);
        WatchSource source = Sources.watchFiles(directory);
        PartedSource.Parts<String> parts = source.openParts(source.splits(context), context);
        SplitReader<String> reader = parts.open(0);
        assertThat(requireNonNull(parts.nextRound()).partsBySplit()).hasSize(3).noneMatch(List::isEmpty);
        reader.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void filesThatAreNotOpenHoldTimeBack(int parallelism) throws Exception {
        try (WatchedJob job = new WatchedJob(directory, "*.log", 0)) {
            for (int line = 0; line < 1200; line++) {
                job.write("web" + line % 400 + ".log", 0);
            }
            job.start(parallelism);
            job.rig.checkpoint();
            assertThat(job.results().stream().sorted())
                    .isEqualTo(job.expected.stream().sorted().toList());
        }
    }
}
