package dev.penstock.cluster.run;

import com.hazelcast.cluster.Member;
import dev.penstock.cluster.data.JobRecord;
import dev.penstock.cluster.data.JobTraces;
import dev.penstock.cluster.data.JobTraces.Standing;
import dev.penstock.cluster.net.Addresses;
import dev.penstock.engine.job.MetricSums;
import dev.penstock.job.JobMetrics;
import dev.penstock.job.JobMetrics.Departure;
import dev.penstock.job.JobStatus;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a job's supervisor takes over from the one before it, and keeps for the next: its figures, and how often members
 * were lost under it.
 *
 * <p>A crash does not say which job caused it, so each job that ran counts it, until it completes a checkpoint or has run
 * for a while. Jobs that have counted several are suspects, and are tried one at a time. The others thus get clear, and
 * the one under which a member is lost again is stopped.
 */
final class History {
    private static final int LOSSES_OF_A_SUSPECT = 3;
    private static final Duration CLEAR_AFTER = Duration.ofMinutes(1);

    /** The figures from before this run. */
    final JobMetrics carried;

    private final MemberServices site;
    private final JobTraces traces;
    private final List<Departure> departures;
    private volatile Standing standing;
    private volatile long startNanos = System.nanoTime();

    History(MemberServices site, JobRecord job) throws IOException {
        this.site = site;
        this.traces = site.files.tracesOf(job.id());
        Set<Member> members = site.hazelcast.getCluster().getMembers();
        this.departures =
                traces.takeDepartures(members.stream().map(Member::getUuid).toList());
        boolean isFailover = job.status() == JobStatus.RUNNING;
        this.carried = MetricSums.carriedOver(
                job.metrics(),
                isFailover ? new JobMetrics.Fault(change(), "") : null,
                Addresses.of(members),
                departures);
        if (isFailover) {
            Standing before = Objects.requireNonNullElse(traces.standing(), new Standing(carried, 0, false));
            boolean counts = !before.isWaiting() && departures.stream().anyMatch(Departure::isLost);
            int losses = before.losses() + (counts ? 1 : 0);
            this.standing = new Standing(carried, losses, losses >= LOSSES_OF_A_SUSPECT);
            traces.write(standing);
        } else {
            this.standing = new Standing(carried, 0, false);
            traces.forgetStanding();
        }
    }

    private String change() {
        return departures.isEmpty()
                ? "The members of the cluster changed"
                : departures.stream()
                        .map(gone -> "The member at " + gone.address() + (gone.isLost() ? " was lost" : " left"))
                        .collect(Collectors.joining(". "));
    }

    /** Why the job must be stopped, if it keeps killing members. */
    @Nullable
    String accusation(String job) {
        return standing.losses() <= LOSSES_OF_A_SUSPECT
                ? null
                : "Job \"" + job + "\" is stopped because it seems to kill its members: they were lost "
                        + standing.losses() + " times in a row before it could take a checkpoint. " + change()
                        + ". Look in the members' output for a crash, a lack of memory or Runtime.halt, and then"
                        + " submit the job again.";
    }

    /** Whether the job may start now. A suspect may not while another is being tried. */
    boolean tryToStart() throws IOException {
        if (!standing.isWaiting()) {
            return true;
        }
        synchronized (site.leaders) {
            if (site.leaders.values().stream().anyMatch(Leader::isOnTrial)) {
                return false;
            }
            startNanos = System.nanoTime();
            standing = new Standing(carried, standing.losses(), false);
        }
        traces.write(standing);
        return true;
    }

    boolean isOnTrial() {
        return standing.losses() >= LOSSES_OF_A_SUSPECT && !standing.isWaiting() && !hasRunLong();
    }

    private boolean hasRunLong() {
        return System.nanoTime() - startNanos > CLEAR_AFTER.toNanos();
    }

    /** Keeps the figures of the running job. */
    synchronized void save(JobMetrics now) throws IOException {
        boolean isClear = hasRunLong()
                || now.checkpoints().completed() > carried.checkpoints().completed();
        Standing next = new Standing(now, isClear ? 0 : standing.losses(), false);
        if (!next.equals(standing)) {
            traces.write(next);
            standing = next;
        }
    }
}
