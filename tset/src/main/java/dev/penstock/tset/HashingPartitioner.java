package dev.penstock.tset;

import dev.penstock.codec.key.Keys;
import dev.penstock.pipeline.Partitioner;

/** Sends equal items to one partition. They compare as keys do, by content, so all workers agree. */
public final class HashingPartitioner<T> implements Partitioner<T> {
    @Override
    public int partition(T item, int partitions) {
        return (int) (((Keys.hash(item) >>> 32) * partitions) >>> 32);
    }
}
