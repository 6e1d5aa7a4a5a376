package dev.penstock.engine.job;

import dev.penstock.engine.op.sort.LimitStep;
import dev.penstock.engine.op.source.TimeBoard;
import dev.penstock.engine.task.Environment;
import dev.penstock.engine.task.TaskListener;
import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import dev.penstock.job.JobMetrics;
import dev.penstock.plan.Host;
import dev.penstock.plan.Plan;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One member's share of a job on a cluster, for as long as the members stay the same. */
public final class JobShare {
    private final JobSpec spec;
    private final JobStats stats;

    /**
     * Plans a job, to run under the calling thread's context class loader.
     *
     * @param engine has this member's threads and memory
     * @param stores has the named maps and lists
     * @param parallelism the default number of tasks of a stage, on all members together
     * @throws IllegalArgumentException if the job could never work
     */
    public JobShare(Plan plan, JobConfig config, LocalHost engine, Host stores, Peers peers, int parallelism) {
        this.spec = JobSpec.of(plan, config, engine, stores, peers, parallelism);
        this.stats = new JobStats(spec.topology(), peers);
    }

    /**
     * Does what a submission, or else a resumption, does to the job's checkpoint, and runs nothing.
     *
     * @throws IllegalStateException if the checkpoint is in use, is complete or does not fit the plan
     */
    public void admit(boolean isSubmission) throws IOException {
        try (Closeable lock = spec.lock()) {
            spec.claim(isSubmission);
        }
    }

    /** What falls short of exactly-once, if anything does. */
    public @Nullable String weakGuarantees() {
        return spec.weakGuarantees();
    }

    /**
     * Supervises an admitted job from this member.
     *
     * @param isFailover whether the job was running when the members changed, so that a failure to start may pass
     * @param onAccepted is called once the job can no longer be refused at its start
     */
    @SuppressWarnings("FutureReturnValueIgnored") // The callback only passes an outcome on.
    public Job lead(boolean isFailover, Runnable onAccepted) {
        LocalJob job = new LocalJob(spec, stats);
        job.accepted.thenAccept(isAccepted -> {
            if (isAccepted) {
                onAccepted.run();
            }
        });
        job.start(/* isSubmission= */ false, isFailover);
        return job;
    }

    /** Makes this member's tasks of an execution that another member supervises. */
    public LocalTasks follow(Launch launch, TaskListener listener) {
        Environment environment = spec.environment(launch.runId(), launch.execution(), launch.restored(), stats);
        return new LocalTasks(spec, launch, environment, stats, listener);
    }

    /**
     * How far event time has come in a member's sources, and which limits are reached. Members tell each other, so that none
     * runs far ahead or reads in vain.
     */
    public record Pace(int member, long execution, List<TimeBoard.Standing> standings, List<Integer> reachedLimits) {}

    /** Whether the job has event time or a limit, so that members should exchange their {@link #pace}. */
    public boolean needsPace() {
        return spec.topology().stages().stream()
                .anyMatch(stage -> stage.output().timed() || stage.step() instanceof LimitStep);
    }

    /** This member's pace now. */
    public Pace pace() {
        JobStats.Board board = stats.board;
        return new Pace(
                spec.peers().index(),
                board.execution(),
                board.time().standings(),
                board.demand().reachedLimits());
    }

    /** Takes the pace of another member. */
    public void hear(Pace pace) {
        JobStats.Board board = stats.board;
        if (pace.execution == board.execution()) {
            board.time().hear(pace.member, pace.standings);
            board.demand().reach(pace.reachedLimits);
        }
    }

    /** The figures of this member's tasks, and on the supervising member those of the whole job. */
    public JobMetrics metrics() {
        return stats.toMetrics();
    }
}
