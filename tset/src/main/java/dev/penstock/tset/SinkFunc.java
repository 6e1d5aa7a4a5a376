package dev.penstock.tset;

/** Takes the items of one partition. It has a thread of its own, so it may wait. */
@FunctionalInterface
public interface SinkFunc<T> extends TFunction {
    /** Takes an item. Returning false fails the job. */
    boolean add(T item) throws Exception;
}
