package dev.penstock.benchmarks.workloads.restore;

import static dev.penstock.benchmarks.harness.Engine.FLINK;
import static dev.penstock.benchmarks.harness.Engine.PENSTOCK;
import static dev.penstock.benchmarks.harness.Setting.PARALLEL_GC;

import dev.penstock.benchmarks.harness.Contender;
import dev.penstock.benchmarks.harness.Directories;
import dev.penstock.benchmarks.harness.Jvm;
import dev.penstock.benchmarks.harness.Measurement;
import dev.penstock.benchmarks.harness.Metric;
import dev.penstock.benchmarks.harness.Sample;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.harness.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.FileUtils;

/**
 * Times a process that restores a {@link RestoreJob}. The checkpoint is made once, by an earlier process, and each
 * round restores a fresh copy of it from the page cache.
 */
public record Restore(Class<?> main) implements Measurement {
    public static Workload workload() {
        return Workload.of(
                "restore",
                10_000_000,
                Metric.cost("s", 2),
                Contender.of(PENSTOCK, new Restore(RestorePenstock.class), PARALLEL_GC),
                Contender.of(FLINK, new Restore(RestoreFlink.class), PARALLEL_GC));
    }

    @Override
    public boolean startsOwnJvm() {
        return true;
    }

    @Override
    public Sample take(Trial trial) throws Exception {
        Path saved = Directories.scratch().resolve("saved-" + trial.engine());
        if (!Files.exists(saved)) {
            Jvm.runToEnd(jvm(trial, new RestoreJob(false, saved, trial.size())));
        }
        Path copy = Directories.scratch().resolve("restored");
        FileUtils.copyDirectory(saved.toFile(), copy.toFile());
        RestoreJob job = new RestoreJob(true, copy, trial.size());
        ProcessBuilder jvm = jvm(trial, job);
        long startNanos = System.nanoTime();
        Process process = Jvm.start(jvm);
        try {
            Iterator<String> output = process.inputReader()
                    .lines()
                    .filter(line -> line.startsWith(RestoreJob.RESULT))
                    .iterator();
            Set<String> results = new HashSet<>();
            double seconds = 0;
            while (results.size() < RestoreJob.NEW_EVENTS && output.hasNext()) {
                if (results.isEmpty()) {
                    seconds = (System.nanoTime() - startNanos) / 1e9;
                }
                results.add(output.next());
            }
            if (!results.equals(job.expectedLines())) {
                throw new IllegalStateException(trial.label() + " did not give the results of the saved state");
            }
            return new Sample(results.hashCode(), List.of(seconds));
        } finally {
            process.destroyForcibly().waitFor();
            FileUtils.deleteDirectory(copy.toFile());
        }
    }

    private ProcessBuilder jvm(Trial trial, RestoreJob job) throws IOException {
        return Jvm.withOnly(trial.engine(), Jvm.serverFlags(trial), main, job.toArguments());
    }
}
