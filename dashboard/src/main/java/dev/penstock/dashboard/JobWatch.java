package dev.penstock.dashboard;

import dev.penstock.job.Job;
import dev.penstock.job.JobFailedException;
import dev.penstock.job.JobMetrics;
import dev.penstock.job.JobStatus;
import dev.penstock.job.Metric;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Internal: turns the counts of one job into rates, by remembering what it saw. Look about once a second, from any thread. */
public final class JobWatch {
    private static final long READING_GAP_MILLIS = 900;
    private static final int READINGS_FOR_RATES = 5;
    private static final int READINGS_FOR_TIME_LEFT = 30;
    private static final int POINTS_KEPT = 120;

    private final Job job;
    private final List<Interval.Reading> readings = new ArrayList<>();
    private final Deque<JobView.Point> history = new ArrayDeque<>();
    private @Nullable JobView ended;

    /** Creates a watch that has seen nothing yet, so its first rates are zero. */
    public JobWatch(Job job) {
        this.job = job;
    }

    public Job job() {
        return job;
    }

    /** The job as it is now. */
    public synchronized JobView look() {
        if (ended != null) {
            return ended;
        }
        JobStatus status = job.getStatus();
        JobMetrics metrics = job.getMetrics();
        Interval.Reading now = new Interval.Reading(System.nanoTime() / 1_000_000, metrics);
        remember(now);
        if (status != JobStatus.RUNNING) {
            readings.clear();
            readings.add(now);
        }
        Interval recent = since(READINGS_FOR_RATES, now);
        List<JobView.Stage> stages = recent.stages();
        JobView view = new JobView(
                summary(status, recent, since(READINGS_FOR_TIME_LEFT, now).secondsLeft()),
                stages,
                recent.millis() < READING_GAP_MILLIS ? null : Interval.slowStage(stages),
                status == JobStatus.RUNNING ? splitOf(metrics.slowestSplit()) : null,
                metrics.lags(),
                metrics.counters(),
                metrics.subTasks(),
                metrics.checkpoints(),
                status == JobStatus.FAILED ? failure() : metrics.lastRestart(),
                List.copyOf(history));
        ended = status.isTerminal() ? view : null;
        return view;
    }

    private void remember(Interval.Reading now) {
        if (readings.isEmpty()) {
            readings.add(now);
        }
        Interval latest = since(1, now);
        if (latest.millis() >= READING_GAP_MILLIS) {
            readings.add(now);
            history.add(new JobView.Point(
                    System.currentTimeMillis(),
                    latest.perSecond(Metric.ITEMS_READ),
                    latest.perSecond(Metric.ITEMS_WRITTEN)));
        }
        if (readings.size() > READINGS_FOR_TIME_LEFT) {
            readings.remove(0);
        }
        if (history.size() > POINTS_KEPT) {
            history.remove();
        }
    }

    private Interval since(int readingsAgo, Interval.Reading now) {
        return new Interval(readings.get(Math.max(0, readings.size() - readingsAgo)), now);
    }

    private JobView.Summary summary(JobStatus status, Interval recent, @Nullable Long secondsLeft) {
        JobMetrics metrics = recent.to().metrics();
        OptionalDouble progress = metrics.progress();
        return new JobView.Summary(
                job.getId(),
                job.getName(),
                status,
                metrics.graph().bounded(),
                metrics.graph().checkpointed(),
                metrics.restarts(),
                metrics.total(Metric.ITEMS_READ),
                metrics.total(Metric.ITEMS_WRITTEN),
                recent.perSecond(Metric.ITEMS_READ),
                recent.perSecond(Metric.ITEMS_WRITTEN),
                progress.isPresent() ? progress.getAsDouble() : null,
                secondsLeft);
    }

    private static JobView.@Nullable Split splitOf(JobMetrics.@Nullable SplitTime time) {
        return time == null
                ? null
                : new JobView.Split(
                        time.stage(),
                        time.split(),
                        time.watermarkMillis() == Long.MIN_VALUE ? null : time.watermarkMillis());
    }

    private JobMetrics.@Nullable Fault failure() {
        try {
            job.join();
            return null;
        } catch (JobFailedException e) {
            return JobMetrics.Fault.of(e);
        }
    }
}
