package dev.penstock.tset;

import dev.penstock.pipeline.Partitioner;
import java.util.concurrent.atomic.AtomicLong;

/** Deals items to the partitions in turn. */
public final class LoadBalancePartitioner<T> implements Partitioner<T> {
    private final AtomicLong turns = new AtomicLong();

    @Override
    public int partition(T item, int partitions) {
        return Math.floorMod(turns.getAndIncrement(), partitions);
    }
}
