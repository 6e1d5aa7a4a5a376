package dev.penstock.tset;

import dev.penstock.job.JobConfig;
import java.util.List;

/** What a {@link TFunction} knows of its task. */
public interface TSetContext {
    /** The index of its partition, from 0. */
    int getIndex();

    /** The number of partitions, on all workers. */
    int getParallelism();

    /** The job's configuration. */
    JobConfig getConfig();

    /**
     * All items of the set that {@link TSet#addInput} gave this name. Tasks share them, so they must not be changed.
     *
     * @throws IllegalArgumentException if there is no such input
     */
    <T> List<T> getInput(String name);
}
