package dev.penstock.benchmarks.workloads.breadth;

import dev.penstock.benchmarks.workloads.breadth.Input.Item;
import dev.penstock.function.SupplierFn;
import dev.penstock.function.ToLongFn;
import java.io.Serializable;
import java.util.stream.Collector;

/** What a job computes, in JDK terms. The loops and the peers run it through their own nearest operator. */
sealed interface Plain extends Serializable {
    /** Says that there is no result. */
    long NONE = -1;

    /** A result for each item, or {@link #NONE}. */
    record PerItem(ToLongFn<Item> function) implements Plain {}

    /** A result for each item, from state that belongs to its key. */
    record Stateful<S>(SupplierFn<S> create, Update<S> update) implements Plain {}

    /** A result for each key, at the end. */
    record Fold<R>(SupplierFn<Collector<Item, ?, R>> collector, ToLongFn<R> digest) implements Plain {}

    /** A count for each key and window. */
    record Sliding(long sizeMillis, long stepMillis) implements Plain {}

    /** A count for each key and session. */
    record Sessions(long gapMillis) implements Plain {}

    interface Update<S> extends Serializable {
        long apply(S state, Item item);
    }
}
