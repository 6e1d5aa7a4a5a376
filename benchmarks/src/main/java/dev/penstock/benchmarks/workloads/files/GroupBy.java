package dev.penstock.benchmarks.workloads.files;

import static dev.penstock.benchmarks.harness.Engine.FLINK;
import static dev.penstock.benchmarks.harness.Engine.JET;
import static dev.penstock.benchmarks.harness.Engine.LOOPS;
import static dev.penstock.benchmarks.harness.Engine.PENSTOCK;
import static dev.penstock.benchmarks.harness.Setting.PARALLEL_GC;
import static dev.penstock.benchmarks.harness.Setting.QUEUE_16K;
import static dev.penstock.benchmarks.harness.Setting.STREAMING;

import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.harness.Contender;
import dev.penstock.benchmarks.harness.Engine;
import dev.penstock.benchmarks.harness.Metric;
import dev.penstock.benchmarks.harness.Setting;
import dev.penstock.benchmarks.harness.Throughput;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.harness.Workload;
import java.nio.file.Path;

/** Reads every field of {@link SalesFiles}, and sums the revenue of each product. The rate is in rows. */
public final class GroupBy {
    private static final long ROWS = 5_000_000;

    /** One engine's job, for either kind of file. */
    private interface Job {
        void run(SalesFiles kind, Path directory, Trial trial) throws Exception;
    }

    private GroupBy() {}

    public static Workload csv() {
        return workload("csv", SalesFiles.CSV);
    }

    public static Workload jsonLines() {
        return workload("jsonl", SalesFiles.JSONL);
    }

    private static Workload workload(String name, SalesFiles kind) {
        return Workload.of(
                name,
                ROWS,
                Metric.rate(2),
                reading(
                        kind,
                        PENSTOCK,
                        (files, directory, trial) -> GroupByPenstock.run(files, directory),
                        PARALLEL_GC),
                reading(kind, JET, GroupByJet::run, PARALLEL_GC, QUEUE_16K),
                reading(kind, FLINK, GroupByFlink::run, PARALLEL_GC, STREAMING),
                reading(kind, LOOPS, (files, directory, trial) -> GroupByDuckDb.run(files, directory))
                        .as("DuckDB", Contender.Role.REFERENCE));
    }

    private static Contender reading(SalesFiles kind, Engine engine, Job job, Setting... best) {
        return Contender.of(
                engine,
                new Throughput(
                        trial -> kind.directory(trial.size()),
                        trial -> job.run(kind, kind.directory(trial.size()), trial)),
                best);
    }

    static long cents(int quantity, double price) {
        return quantity * Math.round(price * 100);
    }

    static long fingerprint(String product, long cents) {
        return Checksum.fingerprint(product.hashCode(), cents);
    }
}
