package dev.penstock.tset;

import static java.util.Objects.requireNonNull;

import dev.penstock.Penstock;
import dev.penstock.internal.TemporaryList;
import dev.penstock.io.Sinks;
import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import dev.penstock.job.JobFailedException;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;

/** The workers of one submission, as {@link Worker#execute} gets them. Give it to {@link TSetEnvironment}. */
public final class WorkerEnvironment {
    /** Sets have no output for failed items, so this advice of the engine's cannot be followed. */
    private static final String ADVICE_FOR_PIPELINES = "\nTo keep going past such records.*";

    int waitingActions;
    private final Penstock engine;
    private final JobConfig config;
    private final Set<Cache> remoteCaches = new HashSet<>();

    WorkerEnvironment(Penstock engine, JobConfig config) {
        this.engine = engine;
        this.config = config;
    }

    /** The job's configuration. */
    public JobConfig getConfig() {
        return config;
    }

    /**
     * Runs actions as one job. It takes no checkpoints: a restart would go on with the functions' fields empty.
     *
     * <p>{@code penstock submit} leaves its program at a {@code join}, which suits a stream. A batch is followed by the
     * rest of {@code execute}, so it waits in another way.
     */
    void run(List<Definition<?>> actions, boolean isEndless) {
        Graph graph = new Graph(config.copy().withoutCheckpoints());
        actions.forEach(graph::stage);
        Job job = engine.newJob(graph.pipeline, graph.config);
        try {
            if (isEndless) {
                job.join();
            } else {
                job.getFuture().get();
            }
        } catch (InterruptedException e) {
            throw cancel(job);
        } catch (ExecutionException e) {
            throw reworded(requireNonNull(e.getCause()));
        } catch (RuntimeException e) {
            throw Thread.interrupted() ? cancel(job) : reworded(e);
        }
    }

    private static CancellationException cancel(Job job) {
        job.cancel();
        Thread.currentThread().interrupt();
        return new CancellationException("Job \"" + job.getName() + "\" was cancelled by an interrupt");
    }

    private static RuntimeException reworded(Throwable failure) {
        if (failure instanceof JobFailedException failed) {
            return new JobFailedException(
                    requireNonNull(failed.getMessage()).replaceFirst(ADVICE_FOR_PIPELINES, ""), failed.getCause());
        }
        return failure instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(failure);
    }

    <T> List<T> collect(Definition<T> set) {
        return TemporaryList.collect(
                engine::<T>getList,
                engine::removeList,
                list -> run(List.of(set.into("getData", scope -> Sinks.list(list))), /* isEndless= */ false));
    }

    <T> Cache cache(Definition<T> set) {
        Cache cache = new Cache(set.parallelism);
        remoteCaches.add(cache);
        run(List.of(set.into("cache", scope -> new CacheSink<>(cache, scope.config()))), /* isEndless= */ false);
        if (!cache.isRemote()) {
            remoteCaches.remove(cache);
        }
        return cache;
    }

    void release(Cache cache) {
        if (remoteCaches.remove(cache)) {
            release(List.of(cache));
        }
    }

    /** Frees what is cached on a cluster that outlives the submission. */
    void releaseAll() {
        if (!remoteCaches.isEmpty()) {
            release(remoteCaches);
        }
    }

    private void release(Collection<Cache> caches) {
        int partitions =
                caches.stream().mapToInt(cache -> cache.partitions).max().orElseThrow();
        new BatchEnvironment(this)
                .createSource(Cache.releasing(caches), partitions)
                .setName("uncache")
                .writeTo(Sinks.noop());
    }
}
