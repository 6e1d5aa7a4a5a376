package dev.penstock.engine.job;

import dev.penstock.engine.checkpoint.CheckpointDirectory;
import dev.penstock.engine.task.Log;
import dev.penstock.io.Guarantee;
import dev.penstock.job.JobConfig;
import dev.penstock.plan.Plan;
import dev.penstock.plan.step.SinkStep;
import dev.penstock.plan.step.SourceStep;
import dev.penstock.planner.PlannedStage;
import dev.penstock.planner.Planner;
import dev.penstock.planner.StateId;
import dev.penstock.planner.Topology;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * What stays the same through all executions of a job.
 *
 * @param directory where its checkpoints go; null if it takes none
 */
record JobSpec(
        LocalHost host,
        Topology topology,
        JobConfig config,
        ClassLoader classLoader,
        @Nullable CheckpointDirectory directory) {

    /** Plans a job, to run under the calling thread's context class loader. */
    static JobSpec of(Plan plan, JobConfig config, LocalHost host) {
        Path parent = config.getCheckpointDirectory();
        String name = config.getName();
        if (parent != null && name == null) {
            throw new IllegalArgumentException(
                    "A job with a checkpoint directory needs JobConfig.setName, by which it finds its checkpoint again");
        }
        Topology topology = Planner.plan(plan, host.config.getThreads(), parent != null);
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        JobSpec spec = new JobSpec(
                host,
                topology,
                config,
                loader != null ? loader : JobSpec.class.getClassLoader(),
                parent == null || name == null ? null : CheckpointDirectory.of(host.disk, parent, name));
        if (parent != null) {
            spec.warnOfWeakGuarantees();
        }
        return spec;
    }

    private void warnOfWeakGuarantees() {
        StringJoiner weak = new StringJoiner("; ");
        for (PlannedStage stage : topology.stages()) {
            if (stage.step() instanceof SourceStep step && step.source().guarantee() != Guarantee.EXACTLY_ONCE) {
                boolean loses = step.source().guarantee() == Guarantee.AT_MOST_ONCE;
                weak.add("source \"" + stage.name() + "\" may "
                        + (loses ? "lose items (at most once)" : "repeat items (at least once)"));
            } else if (stage.step() instanceof SinkStep step && !step.isTransactional()) {
                weak.add("sink \"" + stage.name() + "\" may get items again (at least once)");
            }
        }
        if (weak.length() > 0) {
            Log.warn("Job \"" + config.getName() + "\" is not exactly-once throughout. After a crash, " + weak + ".");
        }
    }

    List<StateId> stateIds() {
        List<StateId> ids = new ArrayList<>();
        for (PlannedStage stage : topology.stages()) {
            if (stage.state() != null) {
                ids.add(stage.state());
            }
        }
        return ids;
    }

    /** The configuration of every execution after the first: it drops no state. */
    JobConfig resumeConfig() {
        JobConfig resumed = new JobConfig();
        config.getRenamedClasses().forEach(resumed::renameClass);
        return resumed;
    }
}
