package dev.penstock;

import dev.penstock.dag.Dag;
import dev.penstock.engine.embedded.ThreadScheduler;
import dev.penstock.engine.job.LocalHost;
import dev.penstock.internal.ClusterModule;
import dev.penstock.job.ClientConfig;
import dev.penstock.job.EngineConfig;
import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import dev.penstock.job.JobFailedException;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import dev.penstock.plan.Bootstrap;
import dev.penstock.plan.Host;
import dev.penstock.storage.Disk;
import java.util.List;
import java.util.concurrent.ConcurrentMap;
import org.jspecify.annotations.Nullable;

/**
 * An engine that runs jobs. Any thread may use it.
 *
 * <pre>{@code
 * try (Penstock engine = Penstock.embedded()) {
 *     engine.newJob(pipeline).join();
 * }
 * }</pre>
 */
public final class Penstock implements AutoCloseable {
    private final Host host;

    private Penstock(Host host) {
        this.host = host;
    }

    /** Starts an engine in this process, with a thread for each core. */
    public static Penstock embedded() {
        return embedded(new EngineConfig());
    }

    /** Starts an engine in this process. */
    public static Penstock embedded(EngineConfig config) {
        Host host = new LocalHost(config, new ThreadScheduler(config.getThreads()), Disk.local());
        return new Penstock(Bootstrap.announce(host));
    }

    /**
     * Connects to a cluster, whose jobs go on after this is closed. It takes {@code penstock-cluster} on the class path.
     *
     * @throws IllegalStateException if no member answers, or one refuses this client
     */
    public static Penstock connect(ClientConfig config) {
        return new Penstock(ClusterModule.load(Host.Client.class).connect(config.copy()));
    }

    /** The engine that the {@code penstock} command runs this program on, and otherwise an embedded one. */
    public static Penstock bootstrap() {
        Host chosen = Bootstrap.newHost();
        return chosen != null ? new Penstock(chosen) : embedded();
    }

    /** Starts a pipeline with the default configuration. */
    public Job newJob(Pipeline pipeline) {
        return newJob(pipeline, new JobConfig());
    }

    /**
     * Starts a pipeline, from its checkpoint if the configuration names one.
     *
     * @throws IllegalArgumentException if the pipeline could never emit
     * @throws IllegalStateException if the job is running already, or its checkpoint is complete or does not fit it
     */
    public Job newJob(Pipeline pipeline, JobConfig config) {
        return host.submit(pipeline.toPlan(), config);
    }

    /** Starts a graph with the default configuration. */
    public Job newJob(Dag dag) {
        return newJob(dag, new JobConfig());
    }

    /**
     * Starts a graph, from its checkpoint if the configuration names one.
     *
     * @throws IllegalArgumentException if the graph is malformed, or a supplier does not give the processors asked for
     * @throws IllegalStateException if the job is running already, or its checkpoint is complete or does not fit it
     */
    public Job newJob(Dag dag, JobConfig config) {
        return host.submit(dag.toPlan(), config);
    }

    /**
     * Runs the bounded pipeline of a stage, with any sinks that it has, and returns that stage's items.
     *
     * @throws JobFailedException if the job fails
     */
    public <T> List<T> collect(Stage<T> stage) {
        return host.<T>collect(stage::toPlan);
    }

    /** The jobs that have not ended and the last hundred that have, oldest first. */
    public List<Job> getJobs() {
        return host.jobs();
    }

    /** The job of that name that has not ended, or else the latest among {@link #getJobs}, or null. */
    public @Nullable Job getJob(String name) {
        return host.job(name);
    }

    /** The map that {@code Sources.map} and {@code Sinks.map} know by this name. */
    public <K, V> ConcurrentMap<K, V> getMap(String name) {
        return host.map(name);
    }

    /** The list that {@code Sources.list} and {@code Sinks.list} know by this name. It is safe to read while a job writes. */
    public <T> List<T> getList(String name) {
        return host.list(name);
    }

    /** Drops a list with its items. Clearing one would leave it, empty, in the engine or cluster. */
    public void removeList(String name) {
        host.removeList(name);
    }

    /** Cancels the jobs of an embedded engine, which keep their checkpoints, and waits for its threads. A cluster's go on. */
    @Override
    public void close() {
        host.close();
    }
}
