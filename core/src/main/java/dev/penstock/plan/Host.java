package dev.penstock.plan;

import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import java.util.List;
import java.util.concurrent.ConcurrentMap;

/** Runs plans, and keeps the named maps and lists that they read and write. Any thread may call it. */
public interface Host extends AutoCloseable {
    /**
     * Starts a job.
     *
     * @throws IllegalArgumentException if the plan could never work
     * @throws IllegalStateException if the job's name is in use, or its checkpoint is complete or does not fit the plan
     */
    Job submit(Plan plan, JobConfig config);

    /** The jobs that have not ended and the latest of those that have, oldest first. */
    List<Job> jobs();

    /** The map of that name, created on first use. */
    <K, V> ConcurrentMap<K, V> map(String name);

    /** The list of that name, created on first use. */
    <T> List<T> list(String name);

    /** Forgets a list. */
    void removeList(String name);

    @Override
    void close();
}
