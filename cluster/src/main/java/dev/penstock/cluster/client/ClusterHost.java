package dev.penstock.cluster.client;

import com.hazelcast.core.HazelcastInstance;
import dev.penstock.cluster.control.Request;
import dev.penstock.cluster.data.JobRecord;
import dev.penstock.cluster.net.Release;
import dev.penstock.cluster.store.Stores;
import dev.penstock.cluster.wire.Encoding;
import dev.penstock.cluster.wire.JobCode;
import dev.penstock.engine.job.Refusals;
import dev.penstock.engine.task.Log;
import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import dev.penstock.plan.Host;
import dev.penstock.plan.Plan;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentMap;
import org.jspecify.annotations.Nullable;

/** Runs plans on the cluster that a Hazelcast client or member belongs to. */
public final class ClusterHost implements Host {
    private final HazelcastInstance hazelcast;
    private final @Nullable Encoding encoding;
    private final Line line;
    private @Nullable Endings endings;

    /**
     * Creates a host, which shuts {@code hazelcast} down when it is closed.
     *
     * @param encoding for maps and lists; if null, they have the classes of the thread that asks for them
     */
    public ClusterHost(HazelcastInstance hazelcast, @Nullable Encoding encoding) {
        this.hazelcast = hazelcast;
        this.encoding = encoding;
        this.line = new Line(hazelcast);
    }

    private static ClassLoader callersClasses() {
        return Objects.requireNonNullElse(
                Thread.currentThread().getContextClassLoader(), ClusterHost.class.getClassLoader());
    }

    private synchronized Job handleOn(JobRecord job) {
        if (endings == null) {
            endings = new Endings(hazelcast, line);
        }
        return new ClusterJob(line, endings, job, callersClasses());
    }

    /** The addresses of the members, oldest first. */
    public List<String> members() {
        return line.ask(new Request.Members()).addresses();
    }

    @Override
    public Job submit(Plan plan, JobConfig given) {
        JobConfig config = given.copy();
        Refusals.checkName(config);
        byte[] code = new JobCode(plan, config).toBytes();
        String id = Long.toHexString(UUID.randomUUID().getLeastSignificantBits());
        int jars;
        try {
            jars = new Shipment(line, id)
                    .send(
                            code,
                            callersClasses(),
                            config.getJars(),
                            line.ask(new Request.Members()).classPath());
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read the job's classes: " + e, e);
        }
        Path directory = config.getCheckpointDirectory();
        JobRecord.Submission submission = new JobRecord.Submission(
                id,
                config.getName(),
                0,
                Release.VERSION,
                jars,
                !config.isWithoutCheckpoints(),
                directory == null ? null : directory.toString());
        String warning = line.ask(new Request.Submit(submission));
        if (!warning.isEmpty()) {
            Log.warn(warning);
        }
        return handleOn(JobRecord.of(submission));
    }

    @Override
    public List<Job> jobs() {
        return records().stream().map(this::handleOn).toList();
    }

    /** Where all jobs stand, oldest first, from one request. */
    public List<JobRecord> records() {
        return line.ask(new Request.Jobs());
    }

    private Stores stores() {
        return new Stores(hazelcast, encoding != null ? encoding : new Encoding(callersClasses(), new JobConfig()));
    }

    @Override
    public <K, V> ConcurrentMap<K, V> map(String name) {
        return stores().map(name);
    }

    @Override
    public <T> List<T> list(String name) {
        return stores().list(name);
    }

    @Override
    public void removeList(String name) {
        stores().removeList(name);
    }

    @Override
    public synchronized void close() {
        if (endings != null) {
            endings.close();
        }
        hazelcast.shutdown();
    }
}
