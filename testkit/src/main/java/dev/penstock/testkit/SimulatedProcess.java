package dev.penstock.testkit;

import static java.util.Objects.requireNonNull;

import dev.penstock.codec.Codecs;
import dev.penstock.engine.checkpoint.CheckpointDirectory;
import dev.penstock.engine.checkpoint.StoredState;
import dev.penstock.engine.job.LocalHost;
import dev.penstock.engine.seeded.SeededScheduler;
import dev.penstock.engine.seeded.SimulatedDisk;
import dev.penstock.job.EngineConfig;
import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import dev.penstock.job.JobStatus;
import dev.penstock.plan.Plan;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;

/** The job in one simulated process. */
final class SimulatedProcess {
    private static final Path EXPORTS = Path.of("/exports");

    final Plan plan;
    final Job job;
    private final JobConfig config;
    private final LocalHost host;
    private final SeededScheduler scheduler;
    private final SimulatedDisk disk;

    SimulatedProcess(Plan plan, EngineConfig engine, JobConfig config, SeededScheduler scheduler, SimulatedDisk disk) {
        this.plan = plan;
        this.config = config;
        this.scheduler = scheduler;
        this.disk = disk;
        this.host = new LocalHost(engine, scheduler, disk);
        this.job = host.submit(plan, config);
    }

    /** Steps the job until it has nothing to do, and throws if it has failed or was cancelled. */
    void settle() {
        scheduler.runUntilQuiet();
        if (job.getStatus().isTerminal()) {
            job.join();
        }
    }

    /** An export is how a job is asked for a checkpoint out of turn. The copy is not needed. */
    void checkpoint() {
        settle();
        if (job.getStatus() == JobStatus.COMPLETED) {
            throw new IllegalStateException(
                    "The job has completed, because all its inputs have ended, and has no state left");
        }
        job.exportCheckpoint(EXPORTS);
        Path copy = CheckpointDirectory.of(disk, EXPORTS, job.getName()).path();
        try {
            for (String file : disk.list(copy)) {
                disk.delete(copy.resolve(file));
            }
            disk.syncDirectory(copy);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        settle();
    }

    StoredState lastCheckpoint() {
        CheckpointDirectory directory =
                CheckpointDirectory.of(disk, requireNonNull(config.getCheckpointDirectory()), job.getName());
        Codecs codecs = new Codecs(Thread.currentThread().getContextClassLoader(), config.getCodecs(), Map.of());
        try {
            return new StoredState(directory, requireNonNull(directory.latest()).manifest(), codecs);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The tasks are closed, so that services leak nothing into the test, but they can no longer change the disk. */
    void crash() {
        disk.crashAfter(1);
        host.close();
        disk.powerCut();
    }

    void close() {
        host.close();
    }
}
