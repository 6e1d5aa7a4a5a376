package dev.penstock.job;

import dev.penstock.codec.StoredName;
import java.util.List;

/**
 * A job's stages as they run.
 *
 * @param stages in the order of the plan, so each comes after its inputs
 * @param bounded whether all its input ends
 * @param checkpointed whether it takes checkpoints, and so can be suspended
 */
@StoredName("job.JobGraph")
public record JobGraph(List<Stage> stages, boolean bounded, boolean checkpointed) {
    /**
     * One stage.
     *
     * @param kind the step, such as {@code map}
     * @param chain the name of the first of the stages that it is fused with, which may be its own
     */
    @StoredName("job.JobGraph$Stage")
    public record Stage(String name, String kind, String chain, int tasks, List<Input> inputs) {}

    /**
     * An edge into a stage.
     *
     * @param from the name of the stage that it comes from
     * @param label the side output that it carries and how it routes, such as {@code by key}; empty for a plain edge
     */
    @StoredName("job.JobGraph$Input")
    public record Input(String from, String label) {}
}
