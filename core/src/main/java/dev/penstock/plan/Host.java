package dev.penstock.plan;

import dev.penstock.internal.TemporaryList;
import dev.penstock.io.Sink;
import dev.penstock.io.Sinks;
import dev.penstock.job.ClientConfig;
import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import java.util.List;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs plans, and keeps the named maps and lists that they read and write. Any thread may call it. */
public interface Host extends AutoCloseable {
    /**
     * Starts a job.
     *
     * @throws IllegalArgumentException if the plan could never work
     * @throws IllegalStateException if the job's name is in use, or its checkpoint is complete or does not fit the plan
     */
    Job submit(Plan plan, JobConfig config);

    /** Runs a plan that writes to the given sink, and returns what it wrote. */
    default <T> List<T> collect(Function<Sink<T>, Plan> planTo) {
        return TemporaryList.collect(this::<T>list, this::removeList, name -> {
            // A restart from a checkpoint would repeat items in the list.
            Job job = submit(planTo.apply(Sinks.list(name)), new JobConfig().withoutCheckpoints());
            try {
                job.join();
            } finally {
                job.cancel();
            }
        });
    }

    /** The jobs that have not ended and the latest of those that have, oldest first. */
    List<Job> jobs();

    /** The job of that name that has not ended, or else the latest that has. So a refused submission hides no job. */
    default @Nullable Job job(String name) {
        Job found = null;
        for (Job job : jobs()) {
            if (job.getName().equals(name)
                    && (found == null
                            || found.getStatus().isTerminal()
                            || !job.getStatus().isTerminal())) {
                found = job;
            }
        }
        return found;
    }

    /** The map of that name, created on first use. */
    <K, V> ConcurrentMap<K, V> map(String name);

    /** The list of that name, created on first use. */
    <T> List<T> list(String name);

    /** Forgets a list. */
    void removeList(String name);

    @Override
    void close();

    /** What the cluster module provides. */
    interface Client {
        /** Connects to a cluster. */
        Host connect(ClientConfig config);
    }
}
