package dev.penstock.cluster.client;

import dev.penstock.cluster.control.Request;
import dev.penstock.cluster.data.JobRecord;
import dev.penstock.cluster.wire.Throwables;
import dev.penstock.job.Job;
import dev.penstock.job.JobFailedException;
import dev.penstock.job.JobMetrics;
import dev.penstock.job.JobStatus;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** The handle on a job in a cluster. It asks the cluster each time, until the job has ended. */
final class ClusterJob implements Job {
    private final Line line;
    private final Endings endings;
    private final String id;
    private final String name;
    private final ClassLoader classes;
    private volatile @Nullable JobRecord last;

    /** Creates a handle that reads the job's exceptions with these classes. */
    ClusterJob(Line line, Endings endings, JobRecord job, ClassLoader classes) {
        this.line = line;
        this.endings = endings;
        this.id = job.id();
        this.name = job.name();
        this.classes = classes;
        this.last = job.status().isTerminal() ? job : null;
    }

    private JobRecord describe() {
        JobRecord job = last;
        if (job == null) {
            job = line.ask(new Request.Describe(id));
            last = job.status().isTerminal() ? job : last;
        }
        return job;
    }

    @Override
    public String getId() {
        return id;
    }

    @Override
    public String getName() {
        return name;
    }

    @Override
    public JobStatus getStatus() {
        return describe().status();
    }

    @Override
    public JobMetrics getMetrics() {
        return describe().metrics();
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The callback only passes an outcome on.
    public CompletableFuture<Void> getFuture() {
        CompletableFuture<Void> view = new CompletableFuture<>() {
            @Override
            public boolean cancel(boolean mayInterrupt) {
                if (!isDone()) {
                    ClusterJob.this.cancel();
                }
                return super.cancel(mayInterrupt);
            }
        };
        JobRecord known = last;
        (known != null ? CompletableFuture.completedFuture(known) : endings.of(id)).whenComplete((job, error) -> {
            Throwable outcome = error != null ? error : failureOf(job);
            if (outcome == null) {
                view.complete(null);
            } else {
                view.completeExceptionally(outcome);
            }
        });
        return view;
    }

    private @Nullable RuntimeException failureOf(JobRecord ended) {
        last = ended;
        JobRecord.Cause failure = ended.failure();
        if (failure != null) {
            return new JobFailedException(failure.message(), Throwables.fromBytes(failure.exception(), classes));
        }
        return ended.status() == JobStatus.COMPLETED
                ? null
                : new CancellationException("Job \"" + name + "\" was cancelled");
    }

    @Override
    public void join() {
        try {
            getFuture().get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("Interrupted while waiting for job \"" + name + "\", which goes on");
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        }
    }

    @Override
    public void cancel() {
        if (last == null) {
            line.ask(new Request.Control(id, Request.Command.CANCEL));
        }
    }

    @Override
    public void suspend() {
        line.ask(new Request.Control(id, Request.Command.SUSPEND));
    }

    @Override
    public void resume() {
        line.ask(new Request.Control(id, Request.Command.RESUME));
    }

    @Override
    public void restart() {
        line.ask(new Request.Control(id, Request.Command.RESTART));
    }

    @Override
    public void exportCheckpoint(Path directory) {
        line.ask(new Request.Export(id, directory.toAbsolutePath().toString()));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ClusterJob job && job.id.equals(id);
    }

    @Override
    public int hashCode() {
        return id.hashCode();
    }

    @Override
    public String toString() {
        return "Job \"" + name + "\"";
    }
}
