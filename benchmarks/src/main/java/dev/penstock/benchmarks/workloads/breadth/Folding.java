package dev.penstock.benchmarks.workloads.breadth;

import dev.penstock.benchmarks.workloads.breadth.Input.Item;
import java.io.Serializable;
import java.util.Collection;
import java.util.stream.Collector;
import org.jspecify.annotations.Nullable;

/** A fold in a form that the peers can serialize, which a collector is not. Its containers change in place. */
final class Folding implements Serializable {
    private final Plain.Fold<Object> job;
    private transient @Nullable Collector<Item, Object, Object> collector;

    @SuppressWarnings("unchecked")
    Folding(Plain.Fold<?> job) {
        this.job = (Plain.Fold<Object>) job;
    }

    @SuppressWarnings("unchecked")
    private Collector<Item, Object, Object> collector() throws Exception {
        if (collector == null) {
            collector = (Collector<Item, Object, Object>) job.collector().get();
        }
        return collector;
    }

    Object create() throws Exception {
        return collector().supplier().get();
    }

    void add(Object container, Item item) throws Exception {
        collector().accumulator().accept(container, item);
    }

    /** Some of the JDK's combiners add the smaller container to the larger, whichever that is. */
    @SuppressWarnings({"unchecked", "ReferenceEquality"})
    void combine(Object container, Object other) throws Exception {
        Object combined = collector().combiner().apply(container, other);
        if (combined != container) {
            ((Collection<Object>) container).addAll((Collection<?>) combined);
        }
    }

    long digest(Object container) throws Exception {
        return job.digest().applyAsLong(collector().finisher().apply(container));
    }
}
