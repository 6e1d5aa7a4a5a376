package dev.penstock.tset;

import org.jspecify.annotations.Nullable;

/** Makes the items of one partition. It has a thread of its own, so it may wait. */
public interface SourceFunc<T> extends TFunction {
    /** Asked once before each item. False ends a batch source; a streaming one is asked again within 20 ms. */
    boolean hasNext() throws Exception;

    /** Returns the next item, or null to skip one. */
    @Nullable
    T next() throws Exception;
}
