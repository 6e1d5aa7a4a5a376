package dev.penstock.benchmarks.engines;

import dev.penstock.Penstock;
import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.harness.Directories;
import dev.penstock.benchmarks.harness.Jvm;
import dev.penstock.benchmarks.harness.Setting;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.function.BiConsumerFn;
import dev.penstock.io.Sink;
import dev.penstock.io.Sinks;
import dev.penstock.job.JobConfig;
import dev.penstock.pipeline.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.logging.Level;
import java.util.logging.Logger;

/** One Penstock engine with its default settings, embedded or on {@link TwoMembers}, which starts on first use. */
public final class PenstockEngine {
    public static final Penstock ENGINE = Jvm.hasTwoMembers() ? TwoMembers.startPenstock() : Penstock.embedded();

    private PenstockEngine() {}

    public static void run(Pipeline pipeline) {
        run(pipeline, new JobConfig().withoutCheckpoints());
    }

    /** Runs a job, with checkpoints if the trial has them. */
    public static void run(Pipeline pipeline, Trial trial) throws IOException {
        JobConfig config = new JobConfig().withoutCheckpoints();
        if (trial.has(Setting.CHECKPOINTS)) {
            Logger.getLogger("").setLevel(Level.SEVERE); // Each job would warn that its sink is not exactly-once.
            config.setName("benchmark")
                    .setCheckpointDirectory(Files.createTempDirectory(Directories.scratch(), "checkpoints"))
                    .setCheckpointInterval(Duration.ofSeconds(1));
        }
        run(pipeline, config);
    }

    private static void run(Pipeline pipeline, JobConfig config) {
        ENGINE.newJob(pipeline, config).join();
        if (Jvm.hasTwoMembers()) {
            TwoMembers.fetchChecksum();
        }
    }

    /** A sink that adds results to the job's checksum. */
    public static <T> Sink<T> checksum(BiConsumerFn<Checksum, T> add) {
        return Sinks.<Checksum>builder("checksum", context -> Checksum.open())
                .nonBlocking()
                .build(add);
    }
}
