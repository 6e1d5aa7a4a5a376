package dev.penstock.io;

/** Takes the items that a source made by {@link SourceBuilder} has read. Valid only during the call that receives it. */
public interface SourceBuffer<T> {
    /** Adds an item, to a source without native timestamps. */
    void add(T item);

    /** Adds an item with its native timestamp. */
    void add(T item, long timestampMillis);

    /** Ends the split after the items added so far. */
    void finish();
}
