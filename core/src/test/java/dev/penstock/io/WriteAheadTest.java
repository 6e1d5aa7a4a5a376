package dev.penstock.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.aggregate.Aggregates;
import dev.penstock.engine.job.LocalHost;
import dev.penstock.engine.seeded.SeededScheduler;
import dev.penstock.engine.seeded.SimulatedDisk;
import dev.penstock.job.EngineConfig;
import dev.penstock.job.Failure;
import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import dev.penstock.job.JobStatus;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.SinkStage;
import dev.penstock.simulation.Warnings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.SocketException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(Warnings.class)
class WriteAheadTest {
    private static final Path REJECTED = Path.of("/simulated/rejected");

    private SimulatedDisk disk = new SimulatedDisk(0);
    private SeededScheduler scheduler = new SeededScheduler(0, 0);
    private MemoryServer server = new MemoryServer(100);

    private static List<Long> numbers(long count, LongPredicate test) {
        return LongStream.range(0, count).filter(test).boxed().toList();
    }

    private Pipeline pipeline(long count, boolean readFailures) {
        Pipeline p = Pipeline.create();
        SinkStage sink = p.readFrom(Sources.generate(count, i -> i)).writeTo(server);
        if (readFailures) {
            sink.failures()
                    .writeTo(Sinks.files(
                            REJECTED, (Failure failure) -> failure.item().toString()));
        }
        return p;
    }

    private static JobConfig checkpoints(long intervalMillis) {
        return new JobConfig()
                .setName("job")
                .setCheckpointDirectory(Path.of("/simulated/state"))
                .setCheckpointInterval(Duration.ofMillis(intervalMillis));
    }

    private LocalHost host(int threads) {
        return new LocalHost(new EngineConfig().setThreads(threads), scheduler, disk);
    }

    private List<Long> rejected() throws IOException {
        List<Long> numbers = new ArrayList<>();
        for (String name : disk.list(REJECTED)) {
            Path file = REJECTED.resolve(name);
            if (!name.startsWith(".")) {
                new String(disk.read(file, 0, (int) disk.size(file)), UTF_8)
                        .lines()
                        .forEach(line -> numbers.add(Long.valueOf(line)));
            }
        }
        return numbers;
    }

    @Test
    void eachRecordIsWrittenOrRejectedOnceThroughCrashesDropsAndRescaling() throws IOException {
        int interruptedRuns = 0;
        for (int seed = 0; seed < 200; seed++) {
            Random random = new Random(seed);
            disk = new SimulatedDisk(seed);
            server = new MemoryServer(20 + random.nextInt(400));
            int modulus = 1 + random.nextInt(90);
            server.rejects = number -> number % modulus == 0;
            for (int faults = 6; !runProcess(random, faults > 0); faults--) {
                assertThat(faults).as("seed %d completes", seed).isPositive();
                interruptedRuns++;
            }
            assertThat(server.rows.stream().sorted())
                    .as("seed %d", seed)
                    .isEqualTo(numbers(400, server.rejects.negate()));
            assertThat(rejected().stream().sorted()).as("seed %d", seed).isEqualTo(numbers(400, server.rejects));
        }
        assertThat(interruptedRuns).isGreaterThan(400);
    }

    /** Returns whether the job has completed. */
    private boolean runProcess(Random random, boolean disturbed) {
        scheduler = new SeededScheduler(random.nextLong(), 0);
        server.hazard = () -> {
            if (disturbed && random.nextInt(150) == 0) {
                throw new Error("The process is killed");
            } else if (disturbed && random.nextInt(10) == 0) {
                throw new UncheckedIOException(new SocketException("Connection reset"));
            }
        };
        LocalHost host = host(1 + random.nextInt(4));
        Job job;
        try {
            job = host.submit(pipeline(400, true).toPlan(), checkpoints(1 + random.nextInt(3)));
        } catch (IllegalStateException e) {
            assertThat(e).hasMessageContaining("has completed");
            return true;
        }
        for (int steps = disturbed ? random.nextInt(150) : 1_000_000;
                steps > 0 && !job.getStatus().isTerminal();
                steps--) {
            scheduler.advance(random.nextInt(10) == 0 ? 1 : 0);
            assertThat(scheduler.step() || scheduler.advanceToNextDue()).isTrue();
        }
        if (random.nextInt(4) == 0) {
            job.suspend();
        }

        disk.crashAfter(1);
        host.close();
        disk.powerCut();
        return job.getStatus() == JobStatus.COMPLETED;
    }

    @Test
    void rejectionFailsTheJobUntilFailuresAreAddedOnRestore() throws IOException {
        server.rejects = number -> number == 77;
        try (LocalHost host = host(2)) {
            assertThatThrownBy(host.submit(pipeline(200, false).toPlan(), checkpoints(10_000))::join)
                    .hasMessageContainingAll("\"server\" failed on 77", "unlucky", "failures()");
            host.submit(pipeline(200, true).toPlan(), checkpoints(10_000)).join();
        }
        assertThat(server.rows).containsExactlyInAnyOrderElementsOf(numbers(200, number -> number != 77));
        assertThat(rejected()).containsExactly(77L);
    }

    @Test
    void recordThatFailedTheJobIsWrittenOnceTheServerTakesIt() {
        server.rejects = number -> number == 77;
        try (LocalHost host = host(2)) {
            assertThatThrownBy(host.submit(pipeline(200, false).toPlan(), checkpoints(10_000))::join)
                    .hasMessageContaining("unlucky");
            server.rejects = number -> false;
            host.submit(pipeline(200, false).toPlan(), checkpoints(10_000)).join();
        }
        assertThat(server.rows).containsExactlyInAnyOrderElementsOf(numbers(200, number -> true));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void failuresEndAfterTheLastCommitWithoutWaitingForTheInterval(boolean checkpointing) {
        server.rejects = number -> number % 50 == 7;
        Pipeline p = Pipeline.create();
        p.readFrom(Sources.generate(200, i -> i))
                .writeTo(server)
                .failures()
                .aggregate(Aggregates.counting())
                .writeTo(Sinks.list("count"));
        try (LocalHost host = host(3)) {
            host.submit(p.toPlan(), checkpointing ? checkpoints(10_000) : new JobConfig())
                    .join();
            assertThat(host.list("count")).containsExactly(4L);
        }
        assertThat(scheduler.uptimeMillis()).isLessThan(10_000);
    }

    @Test
    void oneBadRecordCostsFewTransactions() {
        server = new MemoryServer(1 << 20);
        server.rejects = number -> number == 7000;
        try (LocalHost host = host(1)) {
            host.submit(pipeline(10_000, true).toPlan(), new JobConfig()).join();
        }
        assertThat(server.rows).isEqualTo(numbers(10_000, number -> number != 7000));
        assertThat(server.transactions).isLessThan(50);
    }

    @Test
    void jobThatFailsWithoutCheckpointsWritesNothingAndLeavesNoFile() throws IOException {
        Pipeline p = Pipeline.create();
        p.readFrom(Sources.generate(1000, i -> 1 / (999 - i))).writeTo(server);
        try (LocalHost host = host(2)) {
            assertThatThrownBy(host.submit(p.toPlan(), new JobConfig())::join).hasMessageContaining("/ by zero");
        }
        assertThat(server.rows).isEmpty();
        Path parent = new EngineConfig().getSpillDirectory();
        for (String directory : disk.list(parent)) {
            assertThat(disk.list(parent.resolve(directory))).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void largeBacklogBringsACheckpointForwardIfThereAreAny(boolean checkpointing) {
        server = new MemoryServer(1 << 30);
        server.padding = new byte[64 << 10];
        Pipeline p = Pipeline.create();
        p.readFrom(Sources.builder("stalling", context -> new long[1]).<Long>bounded((next, buffer) -> {
                    if (next[0] < 1100) {
                        buffer.add(next[0]++);
                    }
                }))
                .writeTo(server);
        try (LocalHost host = host(1)) {
            host.submit(p.toPlan(), checkpointing ? checkpoints(10_000) : new JobConfig());
            scheduler.runUntilQuiet();
            assertThat(scheduler.uptimeMillis()).isLessThan(10_000);
            assertThat(server.rows.size()).isBetween(checkpointing ? 1024 : 0, checkpointing ? 1100 : 0);
        }
    }

    @Test
    void restoreRefusesAServerThatHasLostItsMarkers() {
        Pipeline p = Pipeline.create();
        p.readFrom(TestSources.itemStream(1000))
                .withoutTimestamps()
                .map(SimpleEvent::sequence)
                .writeTo(server);
        try (LocalHost host = host(1)) {
            Job job = host.submit(p.toPlan(), checkpoints(100).setRestartLimit(0));
            for (int i = 0; i < 35; i++) {
                scheduler.advance(10);
                scheduler.runUntilQuiet();
            }
            job.suspend();
            server.deleteMarkers();
            job.resume();
            assertThatThrownBy(job::join).hasMessageContainingAll("markers for 0", "discardState");
        }
    }
}
