package dev.penstock.dag;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;

/** The one object of a vertex in a job, which gives each member its {@link ProcessorSupplier}. */
@FunctionalInterface
public interface ProcessorMetaSupplier extends Serializable {
    /** Gives every member the same supplier. */
    static ProcessorMetaSupplier of(ProcessorSupplier supplier) {
        requireNonNull(supplier);
        return supplier instanceof BuiltIn builtIn ? builtIn : (member, members) -> supplier;
    }

    /** Returns the supplier of the member with that index, on that member. An embedded engine is member 0 of 1. */
    ProcessorSupplier get(int member, int members) throws Exception;
}
