package dev.penstock.engine.job;

import static java.util.Objects.requireNonNull;

import dev.penstock.codec.Codecs;
import dev.penstock.engine.checkpoint.CheckpointDirectory;
import dev.penstock.engine.checkpoint.CheckpointWriter;
import dev.penstock.engine.checkpoint.Manifest;
import dev.penstock.engine.checkpoint.StoredState;
import dev.penstock.engine.op.sink.SinkStep;
import dev.penstock.engine.op.source.SourceStep;
import dev.penstock.engine.task.Environment;
import dev.penstock.io.memory.HeldInMemory;
import dev.penstock.job.JobConfig;
import dev.penstock.plan.Host;
import dev.penstock.plan.Plan;
import dev.penstock.plan.StateId;
import dev.penstock.plan.Step;
import dev.penstock.planner.PlannedStage;
import dev.penstock.planner.Planner;
import dev.penstock.planner.Topology;
import dev.penstock.storage.CheckpointException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What stays the same through all executions of a job.
 *
 * @param host has the threads and the disk
 * @param stores has the named maps and lists
 * @param directory where its checkpoints go; null if it takes none
 */
record JobSpec(
        LocalHost host,
        Host stores,
        Peers peers,
        Topology topology,
        JobConfig config,
        ClassLoader classLoader,
        @Nullable CheckpointDirectory directory) {

    /** Plans a job, to run under the calling thread's context class loader. */
    static JobSpec of(Plan plan, JobConfig config, LocalHost host, Host stores, Peers peers, int parallelism) {
        Refusals.checkName(config);
        Path parent = config.getCheckpointDirectory();
        String name = config.getName();
        Topology topology = Planner.plan(plan.forMember(peers.index(), peers.count()), parallelism, parent != null);
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        return new JobSpec(
                host,
                stores,
                peers,
                topology,
                config,
                loader != null ? loader : JobSpec.class.getClassLoader(),
                parent == null || name == null ? null : CheckpointDirectory.of(host.disk, parent, name));
    }

    /** The warning for a job with checkpoints that is not exactly-once throughout; otherwise null. */
    @Nullable
    String weakGuarantees() {
        if (directory == null) {
            return null;
        }
        StringJoiner weak = new StringJoiner("; ");
        for (PlannedStage stage : topology.stages()) {
            String weakness = weaknessOf(stage.step());
            if (weakness != null) {
                weak.add((stage.step() instanceof SourceStep ? "source" : "sink") + " \"" + stage.name() + "\" "
                        + weakness);
            }
        }
        return weak.length() == 0
                ? null
                : "Job \"" + config.getName() + "\" is not exactly-once throughout. After a crash, " + weak + ".";
    }

    private static @Nullable String weaknessOf(Step step) {
        if (step instanceof SourceStep read) {
            if (read.source() instanceof HeldInMemory memory && memory.lostWhen() != null) {
                return "needs its items again, which are lost when " + memory.lostWhen();
            }
            return switch (read.source().guarantee()) {
                case AT_MOST_ONCE -> "may lose items (at most once)";
                case AT_LEAST_ONCE -> "may repeat items (at least once)";
                case EXACTLY_ONCE -> null;
            };
        }
        if (step instanceof SinkStep write && !write.isTransactional()) {
            return write.sink() instanceof HeldInMemory memory && memory.lostWhen() != null
                    ? "may get items again, and loses for good all that it holds in memory when " + memory.lostWhen()
                    : "may get items again (at least once)";
        }
        return null;
    }

    /** Keeps others out of the checkpoint directory. On a cluster, a frozen member may hold on to it: manifests fence. */
    Closeable lock() throws IOException {
        try {
            return directory == null ? () -> {} : directory.lock();
        } catch (CheckpointException held) {
            if (peers instanceof NoPeers) {
                throw held;
            }
            return () -> {};
        }
    }

    /** Claims the next execution. Null if the job takes no checkpoints. */
    @Nullable
    CheckpointWriter claim(boolean isSubmission) throws IOException {
        return directory == null
                ? null
                : CheckpointWriter.claim(
                        directory,
                        stateIds(),
                        config,
                        isSubmission,
                        new TableReloads(topology.stages())::complete,
                        host.scheduler.randomId());
    }

    /** What this member's tasks of one execution share. */
    Environment environment(UUID runId, long execution, @Nullable Manifest restored, JobStats stats) {
        Codecs codecs = new Codecs(classLoader, config.getCodecs(), config.getRenamedClasses())
                .withRenamedFields(config.getRenamedFields());
        return new Environment(
                stores,
                host.scheduler,
                host.disk,
                host.spill,
                host.config,
                config,
                classLoader,
                codecs,
                stats.counters,
                runId,
                execution,
                peers.count(),
                restored == null
                        ? null
                        : new StoredState(
                                requireNonNull(directory),
                                restored,
                                codecs.forRestore(config.isAllowingMixedKeyTypes())),
                new ConcurrentHashMap<>());
    }

    private List<StateId> stateIds() {
        List<StateId> ids = new ArrayList<>();
        for (PlannedStage stage : topology.stages()) {
            if (stage.state() != null) {
                ids.add(stage.state());
            }
        }
        return ids;
    }
}
