package dev.penstock.engine.job;

import dev.penstock.job.Job;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the handles on a job have in common, whether it runs in this process or on a cluster. */
public abstract class JobHandle implements Job {
    private final String id;
    private final String name;

    /** Creates the handle of a job, which goes by its id if it was given no name. */
    protected JobHandle(String id, @Nullable String name) {
        this.id = id;
        this.name = Objects.requireNonNullElse(name, id);
    }

    /** Calls a listener once with what {@link #join} throws, or with null when the job has completed. */
    protected abstract void onEnd(Consumer<@Nullable Throwable> listener);

    @Override
    public final String getId() {
        return id;
    }

    @Override
    public final String getName() {
        return name;
    }

    @Override
    public final CompletableFuture<Void> getFuture() {
        CompletableFuture<Void> view = new CompletableFuture<>() {
            @Override
            public boolean cancel(boolean mayInterrupt) {
                if (!isDone()) {
                    JobHandle.this.cancel();
                }
                return super.cancel(mayInterrupt);
            }
        };
        onEnd(failure -> {
            if (failure == null) {
                view.complete(null);
            } else {
                view.completeExceptionally(failure);
            }
        });
        return view;
    }

    /** What {@link #join} throws for a cancelled job. */
    protected final CancellationException cancellation() {
        return new CancellationException("Job \"" + name + "\" was cancelled");
    }

    /** Sets this thread's interrupt again, and returns what a wait for the job then throws. */
    protected final CancellationException interruption() {
        Thread.currentThread().interrupt();
        return new CancellationException("Interrupted while waiting for job \"" + name + "\", which goes on");
    }
}
