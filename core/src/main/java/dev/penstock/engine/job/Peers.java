package dev.penstock.engine.job;

import dev.penstock.engine.exchange.Channel;
import dev.penstock.engine.task.TaskListener;
import dev.penstock.job.JobMetrics;
import java.util.List;

/**
 * The other members that run a job, as one member sees them. Task {@code i} of every stage runs on member
 * {@code i % count()}, so that pointwise exchanges stay within a member. Member 0 supervises.
 */
public interface Peers {
    /** The peers of a job that runs in one process. */
    Peers NONE = new NoPeers();

    /** This member's number. */
    int index();

    /** The number of members, this one included. */
    int count();

    /**
     * This member's end of a channel whose other end is on {@code member}.
     *
     * @param id the same on both members, and unique within the execution
     * @param wake wakes the task at this end
     */
    Channel channel(long execution, int id, int member, Runnable wake);

    /** For the supervisor: the {@code count} tasks of an execution that run on the other members. */
    Tasks tasks(Launch launch, int count, TaskListener listener);

    /** For the supervisor: the job's figures that were counted elsewhere. */
    List<JobMetrics> metrics();
}
