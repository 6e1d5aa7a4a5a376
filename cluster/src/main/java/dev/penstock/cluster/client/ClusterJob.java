package dev.penstock.cluster.client;

import dev.penstock.cluster.control.Request;
import dev.penstock.cluster.data.JobRecord;
import dev.penstock.cluster.wire.Throwables;
import dev.penstock.engine.job.JobHandle;
import dev.penstock.job.JobFailedException;
import dev.penstock.job.JobMetrics;
import dev.penstock.job.JobStatus;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The handle on a job in a cluster. It asks the cluster each time, until the job has ended. */
final class ClusterJob extends JobHandle {
    private final Line line;
    private final Endings endings;
    private final ClassLoader classes;
    private volatile @Nullable JobRecord last;

    /** Creates a handle that reads the job's exceptions with these classes. */
    ClusterJob(Line line, Endings endings, JobRecord job, ClassLoader classes) {
        super(job.id(), job.name());
        this.line = line;
        this.endings = endings;
        this.classes = classes;
        this.last = job.status().isTerminal() ? job : null;
    }

    private JobRecord describe() {
        JobRecord job = last;
        if (job == null) {
            job = line.ask(new Request.Describe(getId()));
            last = job.status().isTerminal() ? job : last;
        }
        return job;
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
    protected void onEnd(Consumer<@Nullable Throwable> listener) {
        JobRecord known = last;
        (known != null ? CompletableFuture.completedFuture(known) : endings.of(getId()))
                .whenComplete((job, error) -> listener.accept(error != null ? error : failureOf(job)));
    }

    private @Nullable RuntimeException failureOf(JobRecord ended) {
        last = ended;
        JobRecord.Cause failure = ended.failure();
        if (failure != null) {
            return new JobFailedException(failure.message(), Throwables.fromBytes(failure.exception(), classes));
        }
        return ended.status() == JobStatus.COMPLETED ? null : cancellation();
    }

    @Override
    public void join() {
        try {
            getFuture().get();
        } catch (InterruptedException e) {
            throw interruption();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        }
    }

    @Override
    public void cancel() {
        if (last == null) {
            line.ask(new Request.Control(getId(), Request.Command.CANCEL));
        }
    }

    @Override
    public void suspend() {
        line.ask(new Request.Control(getId(), Request.Command.SUSPEND));
    }

    @Override
    public void resume() {
        line.ask(new Request.Control(getId(), Request.Command.RESUME));
    }

    @Override
    public void restart() {
        line.ask(new Request.Control(getId(), Request.Command.RESTART));
    }

    @Override
    public void exportCheckpoint(Path directory) {
        line.ask(new Request.Export(getId(), directory.toAbsolutePath().toString()));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ClusterJob job && job.getId().equals(getId());
    }

    @Override
    public int hashCode() {
        return getId().hashCode();
    }

    @Override
    public String toString() {
        return "Job \"" + getName() + "\"";
    }
}
