package dev.penstock.job;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One figure of a job, as a monitoring system takes it. Users' names appear only as the values of labels.
 *
 * @param name words in lower case, joined by underscores, that end with any unit: {@code stage_busy_seconds}
 * @param labels tell apart the figures of one name; {@code job_name} is always among them
 * @param isCounter whether it is a count that rises while the job runs, and not a level that goes up and down
 */
public record Measurement(String name, Map<String, String> labels, double value, boolean isCounter) {
    /**
     * All figures of these jobs, which come oldest first. Of jobs that share a name only the latest is given, so that a
     * series goes on when a job is submitted again.
     */
    public static List<Measurement> of(List<Job> jobs) {
        Map<String, Job> latest = new LinkedHashMap<>();
        jobs.forEach(job -> latest.put(job.getName(), job));
        return latest.values().stream()
                .flatMap(job -> JobMeasurements.of(job).stream())
                .toList();
    }
}
