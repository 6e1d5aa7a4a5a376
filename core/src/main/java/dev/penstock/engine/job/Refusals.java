package dev.penstock.engine.job;

import dev.penstock.job.JobConfig;
import dev.penstock.job.JobStatus;

/** What every host refuses, in the same words. */
public final class Refusals {
    private Refusals() {}

    /** Refuses a checkpoint directory without a name. */
    public static void checkName(JobConfig config) {
        if (config.getCheckpointDirectory() != null && config.getName() == null) {
            throw new IllegalArgumentException(
                    "A job with a checkpoint directory needs JobConfig.setName, by which it finds its checkpoint again");
        }
    }

    /** For a submission under the name of a running job. */
    public static IllegalStateException nameInUse(String name) {
        return new IllegalStateException("A job named \"" + name + "\" is running already. Suspend or cancel it"
                + " first, or give this one another name.");
    }

    /** For resuming a job that is not suspended. */
    public static IllegalStateException notSuspended(String name, JobStatus status) {
        return new IllegalStateException("Job \"" + name + "\" is not suspended but " + status);
    }
}
