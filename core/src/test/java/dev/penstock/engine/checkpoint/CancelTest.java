package dev.penstock.engine.checkpoint;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.engine.embedded.ThreadScheduler;
import dev.penstock.engine.job.LocalHost;
import dev.penstock.engine.seeded.SimulatedDisk;
import dev.penstock.io.ConnectorContext;
import dev.penstock.io.Guarantee;
import dev.penstock.io.Sink;
import dev.penstock.io.SinkWriter;
import dev.penstock.io.Sinks;
import dev.penstock.io.Source;
import dev.penstock.io.Split;
import dev.penstock.io.SplitReader;
import dev.penstock.job.EngineConfig;
import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import dev.penstock.job.JobStatus;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.simulation.Feed;
import dev.penstock.simulation.Rig;
import dev.penstock.storage.Disk;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing that a job waits for holds up its cancellation. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CancelTest {
    private final SimulatedDisk disk = new SimulatedDisk(0);
    private final CountDownLatch blocked = new CountDownLatch(1);
    private final CompletableFuture<Void> sinkClosed = new CompletableFuture<>();

    private static LocalHost hostOn(Disk disk) {
        return new LocalHost(new EngineConfig().setThreads(1), new ThreadScheduler(1), disk);
    }

    private void blockUntilInterrupted() throws InterruptedIOException {
        blocked.countDown();
        try {
            new CountDownLatch(1).await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    private Pipeline endless() {
        Pipeline pipeline = Pipeline.create();
        new Feed<String>(1).readIn(pipeline).withoutTimestamps().writeTo(new Sink<String>() {
            @Override
            public String name() {
                return "watched";
            }

            @Override
            public SinkWriter<String> open(ConnectorContext context) {
                return new SinkWriter<>() {
                    @Override
                    public void write(String item) {}

                    @Override
                    public void close() {
                        sinkClosed.complete(null);
                    }
                };
            }
        });
        return pipeline;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void closingInterruptsTheListingOfSplits(boolean swallowsInterrupt) throws Exception {
        Pipeline pipeline = Pipeline.create();
        for (int i = 0; i < 2; i++) {
            pipeline.readFrom(new Source<String>() {
                        @Override
                        public String name() {
                            return "stuck";
                        }

                        @Override
                        public Guarantee guarantee() {
                            return Guarantee.EXACTLY_ONCE;
                        }

                        @Override
                        public List<Split> splits(ConnectorContext context) throws InterruptedIOException {
                            try {
                                blockUntilInterrupted();
                            } catch (InterruptedIOException e) {
                                if (!swallowsInterrupt) {
                                    throw e;
                                }
                            }
                            return List.of();
                        }

                        @Override
                        public SplitReader<String> open(Split split, ConnectorContext context) {
                            throw new AssertionError("There is no split");
                        }
                    })
                    .writeTo(Sinks.noop());
        }
        Job job;
        try (LocalHost host = hostOn(disk)) {
            job = host.submit(pipeline.toPlan(), new JobConfig());
            blocked.await();
        }
        assertThat(job.getStatus()).isEqualTo(JobStatus.CANCELLED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"create data-2-1", "create draft-2-1", "link draft-2-1"})
    void closingInterruptsACheckpointAndTheJobCanGoOnLater(String stuckAt) throws Exception {
        Disk stuck = WatchedDisk.of(disk, (operation, path) -> {
            if (stuckAt.equals(operation + " " + path.getFileName())) {
                blockUntilInterrupted();
            }
            return null;
        });
        Job job;
        try (LocalHost host = hostOn(stuck)) {
            job = host.submit(endless().toPlan(), Rig.config());
            blocked.await();
        }
        assertThat(job.getStatus()).isEqualTo(JobStatus.CANCELLED);

        Rig rig = new Rig(0, disk);
        rig.start(endless());
        assertThat(rig.job.getStatus()).isEqualTo(JobStatus.RUNNING);
    }

    @Test
    void tasksStopWhileAWriteIgnoresInterruptsAndTheLockIsKeptUntilItEnds() throws Exception {
        CompletableFuture<Void> diskAnswers = new CompletableFuture<>();
        Disk deaf = WatchedDisk.of(disk, (operation, path) -> {
            if (operation.equals("create") && path.endsWith("data-2-1")) {
                blocked.countDown();
                diskAnswers.join();
            }
            return null;
        });
        Job job;
        try (LocalHost host = hostOn(deaf)) {
            job = host.submit(endless().toPlan(), Rig.config());
            try {
                blocked.await();
                job.cancel();
                sinkClosed.get(50, SECONDS);
                assertThat(disk.tryLock(Rig.JOB_DIRECTORY.resolve("lock"))).isNull();
            } finally {
                diskAnswers.complete(null);
            }
        }
        assertThat(job.getStatus()).isEqualTo(JobStatus.CANCELLED);
    }

    @Test
    void anExportThatIsInterruptedIsFinishedByItsCaller() throws Exception {
        Path exports = Path.of("/simulated/exports");
        Disk stuck = WatchedDisk.of(disk, (operation, path) -> {
            if (operation.equals("create") && path.startsWith(exports) && blocked.getCount() > 0) {
                blockUntilInterrupted();
            }
            return null;
        });
        try (LocalHost host = hostOn(stuck)) {
            Job job = host.submit(endless().toPlan(), Rig.config());
            CompletableFuture<Void> export = CompletableFuture.runAsync(() -> job.exportCheckpoint(exports));
            blocked.await();
            job.cancel();
            export.get();
        }
        assertThat(CheckpointDirectory.of(disk, exports, "job").latest()).isNotNull();
    }
}
