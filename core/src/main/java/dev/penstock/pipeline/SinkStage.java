package dev.penstock.pipeline;

import dev.penstock.job.Failure;
import dev.penstock.plan.Link;

/** The end of a branch. */
public final class SinkStage {
    private final Draft draft;

    SinkStage(Draft draft) {
        this.draft = draft;
    }

    /** Names the stage in errors, metrics and checkpoints. */
    public SinkStage setName(String name) {
        draft.setName(name);
        return this;
    }

    /** Sets the number of writers, up to the most that the sink allows. */
    public SinkStage setParallelism(int tasks) {
        draft.setParallelism(tasks);
        return this;
    }

    /** The items that the sink rejects for good. With this in the job, they no longer fail it. */
    public Stage<Failure> failures() {
        return draft.sideOutput(Link.FAILURES, "failures");
    }
}
