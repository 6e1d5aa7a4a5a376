package dev.penstock.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.engine.job.LocalHost;
import dev.penstock.engine.seeded.SeededScheduler;
import dev.penstock.engine.seeded.SimulatedDisk;
import dev.penstock.job.EngineConfig;
import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.storage.Disk;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One job on the seeded scheduler and the simulated disk, which a test takes through checkpoints and crashes. */
public final class Rig {
    public static final Path CHECKPOINTS = Path.of("/simulated/checkpoints");
    public static final Path JOB_DIRECTORY = CHECKPOINTS.resolve("job");

    /** A source that has nothing is polled again within this time. */
    private static final int POLL_MILLIS = 20;

    public final SimulatedDisk disk;
    public final SeededScheduler scheduler;
    public final EngineConfig engine = new EngineConfig().setThreads(2);
    public LocalHost host;
    public Job job;

    /** A rig with seed 0. */
    public Rig() {
        this(0);
    }

    /** A rig whose schedule and power cuts follow from a seed. */
    public Rig(long seed) {
        this(seed, new SimulatedDisk(seed));
    }

    /** Another machine on the same disk. */
    public Rig(long seed, SimulatedDisk disk) {
        this.disk = disk;
        this.scheduler = new SeededScheduler(seed, 0);
    }

    /** The job's configuration, with the default of a checkpoint every ten seconds. */
    public static JobConfig config() {
        return new JobConfig().setName("job").setCheckpointDirectory(CHECKPOINTS);
    }

    /** Submits a pipeline and lets it do all that it can. */
    public void start(Pipeline pipeline) {
        start(pipeline, config());
    }

    /** As {@link #start(Pipeline)}, with another configuration. */
    public void start(Pipeline pipeline, JobConfig config) {
        submit(pipeline, config, disk);
        settle();
    }

    /** Submits a pipeline to a new engine that sees the disk as given, and runs nothing yet. */
    public void submit(Pipeline pipeline, JobConfig config, Disk view) {
        host = new LocalHost(engine, scheduler, view);
        job = host.submit(pipeline.toPlan(), config);
    }

    /** Lets the job read and handle all input that it has been given. */
    public void settle() {
        advance(POLL_MILLIS);
    }

    /** Moves the clock on in one jump, and lets the job do all that it can before and after. */
    public void advance(long millis) {
        scheduler.runUntilQuiet();
        scheduler.advance(millis);
        scheduler.runUntilQuiet();
    }

    /** Settles, and waits out the checkpoint interval. */
    public void checkpoint() {
        settle();
        advance(config().getCheckpointInterval().toMillis());
    }

    /** Loses the process and the power. */
    public void crash() {
        disk.crashAfter(1);
        host.close();
        disk.powerCut();
    }

    /** The content of the job's checkpoint files, by name. */
    public Map<String, ByteBuffer> checkpointFiles() throws IOException {
        Map<String, ByteBuffer> files = new TreeMap<>();
        for (String name : disk.list(JOB_DIRECTORY)) {
            if (name.matches("(data|manifest|draft)-.*")) {
                files.put(name, ByteBuffer.wrap(read(JOB_DIRECTORY.resolve(name))));
            }
        }
        return files;
    }

    /** The lines of the visible files in a directory. */
    public List<String> lines(Path directory) throws IOException {
        List<String> lines = new ArrayList<>();
        for (String name : disk.list(directory)) {
            if (!name.startsWith(".")) {
                new String(read(directory.resolve(name)), UTF_8).lines().forEach(lines::add);
            }
        }
        return lines;
    }

    private byte[] read(Path file) throws IOException {
        return disk.read(file, 0, (int) disk.size(file));
    }
}
