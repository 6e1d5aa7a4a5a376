package dev.penstock.dashboard;

import dev.penstock.job.Job;
import dev.penstock.job.Measurement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps a watch on each job for as long as its engine lists it. Any thread may use it. */
final class JobList {
    private final Supplier<List<Job>> jobs;
    private Map<String, JobWatch> watches = Map.of();

    JobList(Supplier<List<Job>> jobs) {
        this.jobs = jobs;
    }

    private synchronized Map<String, JobWatch> watches() {
        Map<String, JobWatch> listed = new LinkedHashMap<>();
        for (Job job : jobs.get()) {
            JobWatch watch = watches.get(job.getId());
            listed.put(job.getId(), watch != null ? watch : new JobWatch(job));
        }
        watches = listed;
        return listed;
    }

    /** All jobs as they are now, oldest first. */
    List<JobView> views() {
        return watches().values().stream().map(JobWatch::look).toList();
    }

    List<Measurement> measurements() {
        return Measurement.of(jobs.get());
    }

    @Nullable
    JobWatch find(String id) {
        return watches().get(id);
    }

    /** Looks at the jobs, so that the first request finds rates and their history. */
    void keepHistory() {
        try {
            watches().values().forEach(JobWatch::look);
        } catch (RuntimeException e) {
            // A cluster may be out of reach for a while. A request meets the same fault, and shows it.
            System.getLogger("dev.penstock").log(System.Logger.Level.DEBUG, "The jobs cannot be reached", e);
        }
    }
}
