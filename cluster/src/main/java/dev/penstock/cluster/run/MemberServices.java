package dev.penstock.cluster.run;

import static java.util.Objects.requireNonNull;

import com.hazelcast.core.HazelcastInstance;
import dev.penstock.cluster.data.JobFiles;
import dev.penstock.cluster.data.JobRecord;
import dev.penstock.cluster.net.Addresses;
import dev.penstock.cluster.store.StoreConnectors;
import dev.penstock.cluster.wire.Encoding;
import dev.penstock.engine.job.JobShare;
import dev.penstock.engine.job.LocalHost;
import dev.penstock.engine.job.Peers;
import dev.penstock.job.JobStatus;
import dev.penstock.plan.Host;
import dev.penstock.plan.Node;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a member has for running jobs. Whatever Hazelcast calls finds it in the member's user context. */
public final class MemberServices {
    /** The topic on which the record of each job that ends is published. */
    public static final String ENDED_TOPIC = "penstock.ended";

    public final HazelcastInstance hazelcast;
    public final JobFiles files;
    final int threads;
    final Map<Long, MemberExecution> runs = new ConcurrentHashMap<>();
    final Map<String, Leader> leaders = new ConcurrentHashMap<>();
    private final LocalHost engine;
    private final Function<Encoding, Host> stores;

    /**
     * Creates the site of a member.
     *
     * @param stores gives the cluster's maps and lists in a job's encoding
     */
    public MemberServices(
            HazelcastInstance hazelcast,
            JobFiles files,
            LocalHost engine,
            int threads,
            Function<Encoding, Host> stores) {
        this.hazelcast = hazelcast;
        this.files = files;
        this.engine = engine;
        this.threads = threads;
        this.stores = stores;
    }

    /** The site of a member, which gets one a moment after it has joined. */
    @SuppressWarnings("unchecked")
    public static MemberServices of(HazelcastInstance member) {
        return ((CompletableFuture<MemberServices>)
                        requireNonNull(member.getUserContext().get(MemberServices.class.getName())))
                .join();
    }

    /** Plans a job under its class loader. */
    public JobShare share(JobFiles.Loaded code, Peers peers, int threadsPerMember) {
        Thread thread = Thread.currentThread();
        ClassLoader former = thread.getContextClassLoader();
        thread.setContextClassLoader(code.classes());
        try {
            return new JobShare(
                    new StoreConnectors().replaceIn(code.plan()),
                    code.config(),
                    engine,
                    stores.apply(new Encoding(code.classes(), code.config())),
                    peers,
                    Math.min(Node.MAX_PARALLELISM, peers.count() * threadsPerMember));
        } finally {
            thread.setContextClassLoader(former);
        }
    }

    /** The supervision of a job, if it is on this member now. */
    public @Nullable Leader leaderOf(String id) {
        return leaders.get(id);
    }

    /** Lets a job that was not refused take the place of a suspended one of its name. */
    public void cancelPredecessors(String id) throws IOException {
        for (JobRecord predecessor : files.predecessorsOf(files.get(id))) {
            announce(files.update(predecessor.id(), record -> record.with(JobStatus.CANCELLED)));
        }
    }

    String address() {
        return Addresses.of(List.of(hazelcast.getCluster().getLocalMember())).get(0);
    }

    /** Keeps what the other members need if this one is lost. Called every second. */
    public void leaveTraces() throws IOException {
        for (MemberExecution run : runs.values()) {
            run.presence.renew();
        }
        for (Leader leader : leaders.values()) {
            leader.saveFigures();
        }
    }

    /** Notes that this member is about to leave in good order, which is no job's doing. */
    public void leave() throws IOException {
        for (MemberExecution run : runs.values()) {
            run.presence.leave();
        }
    }

    /** Tells the clients that wait for a job, if it has ended. */
    public void announce(JobRecord job) {
        if (job.status().isTerminal()) {
            hazelcast.getTopic(ENDED_TOPIC).publish(Encoding.INTERNAL.encode(job));
        }
    }
}
