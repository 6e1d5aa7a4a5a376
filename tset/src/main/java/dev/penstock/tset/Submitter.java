package dev.penstock.tset;

import dev.penstock.Penstock;
import dev.penstock.engine.task.Log;
import dev.penstock.internal.Cleanup;
import dev.penstock.job.ClientConfig;
import dev.penstock.job.JobFailedException;
import dev.penstock.plan.Bootstrap;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CancellationException;

/** Runs worker jobs. */
public final class Submitter {
    private Submitter() {}

    /**
     * Runs a job and waits for it: on the cluster of {@code penstock submit}, or else in the processes that it asks for,
     * or else in this one. Interrupting the thread cancels it.
     *
     * @throws IllegalArgumentException before anything starts, if the worker cannot be built or the resources be had
     * @throws JobFailedException if a function throws or a worker is lost
     */
    public static void submitJob(WorkerJob job) {
        Worker worker = job.newWorker();
        if (job.resource == null || Bootstrap.isSet()) {
            executeOn(Penstock.bootstrap(), worker, job);
            return;
        }
        try (WorkerProcesses processes = new WorkerProcesses(job.resource);
                Penstock engine = processes.start()) {
            try {
                execute(worker, new WorkerEnvironment(engine, job.getConfig()));
            } catch (RuntimeException e) {
                throw processes.explain(e);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot start the workers: " + e, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("Interrupted while the workers started");
        }
    }

    /** As {@link #submitJob(WorkerJob)}, on a running cluster, whose members take the place of any compute resource. */
    public static void submitJob(WorkerJob job, ClientConfig cluster) {
        Worker worker = job.newWorker();
        executeOn(Penstock.connect(cluster), worker, job);
    }

    private static void executeOn(Penstock engine, Worker worker, WorkerJob job) {
        WorkerEnvironment environment = new WorkerEnvironment(engine, job.getConfig());
        try (engine;
                Cleanup caches = new Cleanup(environment::releaseAll)) {
            execute(worker, environment);
        }
    }

    private static void execute(Worker worker, WorkerEnvironment environment) {
        if (environment.getConfig().getCheckpointDirectory() != null) {
            Log.warn("A worker job takes no checkpoints, since they would lack its functions' fields."
                    + " For a job that survives faults, use a Pipeline.");
        }
        try {
            worker.execute(environment);
        } catch (RuntimeException e) {
            throw e;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException(worker.getClass().getName() + ".execute was interrupted");
        } catch (Exception e) {
            throw new JobFailedException(worker.getClass().getName() + ".execute threw " + e, e);
        }
        if (environment.waitingActions > 0) {
            throw new IllegalStateException(worker.getClass().getName() + ".execute returned with actions that have not"
                    + " run. End it with run() on the environment.");
        }
    }
}
