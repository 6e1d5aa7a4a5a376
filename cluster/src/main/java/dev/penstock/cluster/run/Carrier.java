package dev.penstock.cluster.run;

import static java.util.Objects.requireNonNull;

import com.hazelcast.cluster.Address;
import com.hazelcast.cluster.Member;
import com.hazelcast.jet.core.AbstractProcessor;
import com.hazelcast.jet.core.DAG;
import com.hazelcast.jet.core.Edge;
import com.hazelcast.jet.core.Processor;
import com.hazelcast.jet.core.ProcessorMetaSupplier;
import com.hazelcast.jet.core.ProcessorSupplier;
import com.hazelcast.jet.core.Vertex;
import dev.penstock.cluster.data.JobRecord;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The Jet job that carries a Penstock job: on each member a vertex that sends frames, and one that receives them. */
public final class Carrier {
    private static final long END_LIMIT_SECONDS = 30;

    private Carrier() {}

    /** Starts the carrier of a job unless it is running. */
    public static void start(MemberServices site, JobRecord job) {
        DAG dag = new DAG();
        Vertex send =
                dag.newVertex("send", new Members(job.id(), /* sends= */ true)).localParallelism(1);
        Vertex receive = dag.newVertex("receive", new Members(job.id(), /* sends= */ false))
                .localParallelism(1);
        dag.edge(Edge.between(send, receive)
                .distributed()
                .partitioned((byte[] frame) -> frame, (frame, count) -> Frames.partitionOf(frame)));
        site.hazelcast
                .getJet()
                .newJobIfAbsent(
                        dag,
                        new com.hazelcast.jet.config.JobConfig()
                                .setName(job.id())
                                .setMetricsEnabled(false)
                                .setAutoScaling(job.submission().checkpointing()));
    }

    /** Waits until no member runs the carrier of a job, or it seems stuck. */
    public static void awaitEnd(MemberServices site, String id) {
        com.hazelcast.jet.Job carrier = site.hazelcast.getJet().getJob(id);
        if (carrier != null) {
            carrier.getFuture()
                    .exceptionally(failure -> null)
                    .completeOnTimeout(null, END_LIMIT_SECONDS, TimeUnit.SECONDS)
                    .join();
        }
    }

    /** Numbers the members of an execution from oldest to youngest, so that the one that takes requests supervises. */
    private static final class Members implements ProcessorMetaSupplier {
        private final String id;
        private final boolean sends;

        private transient ProcessorMetaSupplier.@Nullable Context context;

        Members(String id, boolean sends) {
            this.id = id;
            this.sends = sends;
        }

        @Override
        public void init(ProcessorMetaSupplier.Context context) {
            this.context = context;
        }

        @Override
        public Function<Address, ProcessorSupplier> get(List<Address> addresses) {
            ProcessorMetaSupplier.Context execution = requireNonNull(context);
            List<Address> byAge = execution.hazelcastInstance().getCluster().getMembers().stream()
                    .map(Member::getAddress)
                    .toList();
            List<Address> members = addresses.stream()
                    .sorted(Comparator.comparingInt(byAge::indexOf))
                    .toList();
            List<Integer> partitions = members.stream()
                    .map(member ->
                            requireNonNull(execution.partitionAssignment().get(member))[0])
                    .toList();
            int threads = MemberServices.of(execution.hazelcastInstance()).threads;
            return member ->
                    new Ends(new MemberExecution.Place(id, members.indexOf(member), partitions, threads), sends);
        }
    }

    /** The two vertices of a member share one run, which lasts until Jet closes them. */
    private static final class Ends implements ProcessorSupplier {
        private final MemberExecution.Place place;
        private final boolean sends;
        private transient @Nullable MemberExecution run;

        Ends(MemberExecution.Place place, boolean sends) {
            this.place = place;
            this.sends = sends;
        }

        @Override
        public void init(ProcessorSupplier.Context context) {
            MemberServices site = MemberServices.of(context.hazelcastInstance());
            run = site.runs.computeIfAbsent(context.executionId(), key -> new MemberExecution(site, key, place));
        }

        @Override
        public List<Processor> get(int count) {
            return List.of(sends ? new Sending(requireNonNull(run)) : new Receiving(requireNonNull(run)));
        }

        @Override
        public void close(@Nullable Throwable error) throws InterruptedException {
            if (run != null) {
                run.close();
            }
        }
    }

    private static final class Sending extends AbstractProcessor {
        private final MemberExecution run;

        Sending(MemberExecution run) {
            this.run = run;
        }

        @Override
        protected void init(Processor.Context context) {
            run.start();
        }

        @Override
        public boolean complete() {
            boolean isOver = run.isOver();
            return emitFromTraverser(run.frames::pollOutgoing) && isOver;
        }
    }

    private static final class Receiving extends AbstractProcessor {
        private final MemberExecution run;

        Receiving(MemberExecution run) {
            this.run = run;
        }

        @Override
        protected void init(Processor.Context context) {
            run.start();
        }

        @Override
        protected boolean tryProcess(int ordinal, Object frame) {
            run.frames.receive((byte[]) frame);
            return true;
        }
    }
}
