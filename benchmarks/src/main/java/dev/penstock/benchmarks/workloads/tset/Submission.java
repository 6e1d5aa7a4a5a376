package dev.penstock.benchmarks.workloads.tset;

import static java.util.Objects.requireNonNull;

import dev.penstock.job.JobConfig;
import dev.penstock.tset.Submitter;
import dev.penstock.tset.Worker;
import dev.penstock.tset.WorkerJob;

/** Runs a worker in this process, with the size of its input as a parameter. */
final class Submission {
    private Submission() {}

    static void run(Class<? extends Worker> worker, long size) {
        Submitter.submitJob(WorkerJob.newBuilder()
                .setWorkerClass(worker)
                .setConfig(new JobConfig().put("size", size))
                .build());
    }

    static long sizeIn(JobConfig config) {
        return (long) requireNonNull(config.get("size"));
    }
}
