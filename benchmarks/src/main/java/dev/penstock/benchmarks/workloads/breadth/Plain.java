package dev.penstock.benchmarks.workloads.breadth;

import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.workloads.breadth.Input.Item;
import dev.penstock.function.SupplierFn;
import dev.penstock.function.ToLongFn;
import java.io.Serializable;
import java.util.stream.Collector;
import org.jspecify.annotations.Nullable;

/** What a job computes, in JDK terms. The loops and the peers run it through their own nearest operator. */
sealed interface Plain extends Serializable {
    /** Says that there is no result. */
    long NONE = -1;

    /** Each item's value, by way of one kind of step. */
    enum PerItem implements Plain {
        MAP,
        /** Only of the items that it {@link #keeps}. */
        FILTER,
        FLAT_MAP,
        /** Parts the items that are {@link #isLeft} from the others, and merges them again. */
        MERGE,
        REBALANCE,
        /** By the item's id. */
        PARTITION,
        ASYNC;

        static boolean keeps(Item item) {
            return item.value() % 8 != 0;
        }

        static boolean isLeft(Item item) {
            return item.index() % 4 < 2;
        }
    }

    /** The items joined with themselves, by key and time. Each gives one result. */
    enum SelfJoin implements Plain {
        /** Meets all items of the same time, and gives a result with itself. */
        INTERVAL,
        /** Gives the time of the version that it meets. */
        AS_OF;

        @Nullable
        Long result(Item left, Item right) {
            if (this == AS_OF) {
                return Checksum.fingerprint(left.index(), right.timeMillis());
            }
            return left.index() == right.index() ? left.index() : null;
        }
    }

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
