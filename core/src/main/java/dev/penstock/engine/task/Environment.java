package dev.penstock.engine.task;

import dev.penstock.codec.Codecs;
import dev.penstock.engine.checkpoint.StoredState;
import dev.penstock.engine.memory.SpillSpace;
import dev.penstock.io.ConnectorContext;
import dev.penstock.job.EngineConfig;
import dev.penstock.job.JobConfig;
import dev.penstock.operator.OperatorContext;
import dev.penstock.plan.Host;
import dev.penstock.planner.PlannedStage;
import dev.penstock.storage.Disk;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ConcurrentMap;
import org.jspecify.annotations.Nullable;

/**
 * What all tasks of one execution share.
 *
 * @param host has the named maps and lists
 * @param members how many processes run the job; task {@code i} of every stage is on member {@code i % members}
 * @param restored the state to start from; null if the job takes no checkpoints
 * @param shared the objects of {@link OperatorContext#shared}
 */
public record Environment(
        Host host,
        Scheduler scheduler,
        Disk disk,
        SpillSpace spill,
        EngineConfig engine,
        JobConfig job,
        ClassLoader classLoader,
        Codecs codecs,
        Counters counters,
        UUID runId,
        long execution,
        int members,
        @Nullable StoredState restored,
        ConcurrentMap<List<Object>, Object> shared) {

    /** The context for calls that are made once for a whole stage. */
    public ConnectorContext contextOf(PlannedStage stage, int parallelism) {
        return new StageContext(this, stage, 0, parallelism, () -> {});
    }
}
