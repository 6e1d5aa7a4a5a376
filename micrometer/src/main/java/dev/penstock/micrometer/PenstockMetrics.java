package dev.penstock.micrometer;

import dev.penstock.Penstock;
import dev.penstock.job.Job;
import dev.penstock.job.Measurement;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.util.NamedThreadFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Shows jobs' metrics in Micrometer. Spring Boot binds and closes a bean of this class; elsewhere:
 *
 * <pre>{@code
 * new PenstockMetrics(engine).bindTo(registry);
 * }</pre>
 *
 * <p>A daemon thread reads the jobs once a second, so meters come and go with their jobs, stages and partitions, and reading
 * a meter never waits for a cluster. Any thread may call the methods.
 */
public final class PenstockMetrics implements MeterBinder, AutoCloseable {
    private final Supplier<List<Job>> jobs;
    private final List<Meters> bound = new ArrayList<>();
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(new NamedThreadFactory("penstock-metrics"));

    /** The metrics of all jobs of an engine, also those that are submitted later. */
    public PenstockMetrics(Penstock engine) {
        this.jobs = engine::getJobs;
    }

    /** The metrics of one job. Close this before you bind a later job of the same name. */
    public PenstockMetrics(Job job) {
        List<Job> only = List.of(job);
        this.jobs = () -> only;
    }

    /**
     * Registers the meters that there are now, and keeps them current.
     *
     * @throws IllegalStateException if this is closed
     */
    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Closing the timer ends the task.
    public synchronized void bindTo(MeterRegistry registry) {
        if (timer.isShutdown()) {
            throw new IllegalStateException("These metrics are closed; create new ones");
        }
        if (bound.isEmpty()) {
            timer.scheduleWithFixedDelay(this::refresh, 1, 1, TimeUnit.SECONDS);
        }
        bound.add(new Meters(registry));
        refresh();
    }

    private void refresh() {
        try {
            show(Measurement.of(jobs.get()));
        } catch (RuntimeException e) {
            // A cluster may be out of reach for a while, which its gauges then show.
            System.getLogger("dev.penstock").log(System.Logger.Level.DEBUG, "The jobs' metrics cannot be read", e);
            showUnknown();
        }
    }

    private synchronized void show(List<Measurement> measurements) {
        bound.forEach(meters -> meters.show(measurements));
    }

    private synchronized void showUnknown() {
        bound.forEach(Meters::showUnknown);
    }

    /** Removes the meters and stops the thread. */
    @Override
    public synchronized void close() {
        timer.shutdownNow();
        show(List.of());
        bound.clear();
    }
}
