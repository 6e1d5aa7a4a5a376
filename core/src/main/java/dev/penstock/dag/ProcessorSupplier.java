package dev.penstock.dag;

import static java.util.Objects.requireNonNull;

import dev.penstock.function.SupplierFn;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * Gives the processors of a vertex on one member. It is asked when the job is submitted, and again for each restart. A job
 * may be refused after that, so acquire resources in {@link Processor#init}, not here or in a constructor.
 */
@FunctionalInterface
public interface ProcessorSupplier extends Serializable {
    /** Makes each processor with a function, such as a constructor. */
    static ProcessorSupplier of(SupplierFn<? extends Processor> processor) {
        requireNonNull(processor);
        return count -> {
            List<Processor> processors = new ArrayList<>();
            while (processors.size() < count) {
                processors.add(processor.get());
            }
            return processors;
        };
    }

    /** Returns exactly {@code count} new processors, in the order of their local indexes. */
    Collection<? extends Processor> get(int count) throws Exception;

    /** Whether the processors may share threads, if they say so too. */
    default boolean isCooperative() {
        return true;
    }
}
