package dev.penstock.pipeline;

import java.io.Serializable;

/** Picks the task that an item goes to. All tasks of a stage call the same instance. */
@FunctionalInterface
public interface Partitioner<T> extends Serializable {
    /** Returns a number from 0 to {@code partitions - 1}. */
    int partition(T item, int partitions) throws Exception;
}
