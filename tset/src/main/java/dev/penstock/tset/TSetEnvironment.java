package dev.penstock.tset;

import dev.penstock.job.JobConfig;
import dev.penstock.job.JobFailedException;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;

/** Where sets start, and what runs them. Use it on the thread of {@link Worker#execute}. */
public abstract sealed class TSetEnvironment permits BatchEnvironment, StreamingEnvironment {
    /** Whether a window of time has been put on a set that has no timestamps. */
    boolean needsIngestionTime;

    private final WorkerEnvironment workers;
    private final List<Definition<?>> deferred = new ArrayList<>();

    TSetEnvironment(WorkerEnvironment workers) {
        this.workers = workers;
    }

    /** An environment whose sources end, and whose actions run at once. */
    public static BatchEnvironment initBatch(WorkerEnvironment environment) {
        return new BatchEnvironment(environment);
    }

    /** An environment whose sources are endless, and whose actions wait for {@link #run}. */
    public static StreamingEnvironment initStreaming(WorkerEnvironment environment) {
        return new StreamingEnvironment(environment);
    }

    /** The job's configuration. What is put there reaches the functions of later runs. */
    public final JobConfig getConfig() {
        return workers.getConfig();
    }

    /**
     * A set of so many partitions, each made by its own copy of the function as that is now.
     *
     * @throws IllegalArgumentException if the function cannot be copied; the message names what is in the way
     */
    public final <T> TSet<T> createSource(SourceFunc<T> function, int parallelism) {
        SourceFunc<T> template = Scope.copyOf(function);
        return source("source", parallelism, (graph, scope) -> read(graph.pipeline, template, scope));
    }

    abstract <T> Stage<T> read(Pipeline pipeline, SourceFunc<T> function, Scope scope);

    final <T> TSet<T> source(String name, int parallelism, Definition.Recipe<T> recipe) {
        return new TSet<>(new Definition<>(
                this,
                name,
                parallelism,
                List.of(),
                (graph, scope) ->
                        recipe.addTo(graph, scope).setName(scope.name()).setParallelism(parallelism)));
    }

    /**
     * Runs the actions that wait, together: all those of a stream, or the lazy ones of a batch. It returns when they are
     * done, which a stream never is.
     *
     * @throws JobFailedException if a function throws or a worker is lost
     * @throws CancellationException if the job is cancelled, as it is when this thread is interrupted
     */
    public final void run() {
        List<Definition<?>> actions = List.copyOf(deferred);
        deferred.clear();
        workers.waitingActions -= actions.size();
        if (!actions.isEmpty()) {
            workers.run(actions, !isBatch());
        } else if (!isBatch()) {
            throw new IllegalStateException("There is nothing to run. End the stream with sink, forEach or writeTo.");
        }
    }

    private boolean isBatch() {
        return this instanceof BatchEnvironment;
    }

    final void requireBatch(String method, String remedy) {
        if (!isBatch()) {
            throw new IllegalStateException(method + " waits for the end of its set, and a stream has none. " + remedy);
        }
    }

    final void act(Definition<?> action) {
        if (isBatch()) {
            workers.run(List.of(action), /* isEndless= */ false);
        } else {
            defer(action);
        }
    }

    final void defer(Definition<?> action) {
        deferred.add(action);
        workers.waitingActions++;
    }

    final WorkerEnvironment workers() {
        return workers;
    }
}
