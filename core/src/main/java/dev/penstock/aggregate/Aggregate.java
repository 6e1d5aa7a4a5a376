package dev.penstock.aggregate;

import dev.penstock.codec.Copier;
import dev.penstock.function.BiConsumerFn;
import dev.penstock.function.Fn;
import dev.penstock.function.SupplierFn;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Folds items into an accumulator and turns that into a result. {@link Aggregates} has the usual ones.
 *
 * <p>The engine folds parts of the input separately and combines them, and may combine or finish one accumulator many
 * times. In a job with checkpoints the accumulator must be of a type that a codec can write.
 *
 * @param <T> the items
 * @param <A> the accumulator, never null
 * @param <R> the result
 */
public interface Aggregate<T, A, R> extends Serializable {
    /**
     * Builds an aggregate on a mutable accumulator. {@code combine} adds its second argument to its first. If {@code finish}
     * returns the accumulator itself, a copy is emitted.
     */
    static <T, A, R> Aggregate<T, A, R> of(
            SupplierFn<A> create,
            BiConsumerFn<? super A, ? super T> accumulate,
            BiConsumerFn<? super A, ? super A> combine,
            Fn<? super A, ? extends R> finish) {
        return new Mutating<>("custom", create, accumulate, combine, finish, new Copier());
    }

    /** Returns the accumulator of no items. */
    A create() throws Exception;

    /** Adds an item, and returns the same accumulator or its replacement. */
    A accumulate(A accumulator, T item) throws Exception;

    /** Adds {@code later} to {@code accumulator}. It must not alter {@code later}, nor keep a mutable part of it. */
    A combine(A accumulator, A later) throws Exception;

    /** Returns the result, or null to emit none. It must not alter the accumulator, nor return a mutable part of it. */
    @Nullable
    R finish(A accumulator) throws Exception;

    /** Says what the accumulator means. A checkpoint restores only into an aggregate of the same name. */
    default String name() {
        return "custom";
    }

    /** A cheaper form for when each accumulator is combined or finished once, and never stored. */
    default Aggregate<T, ?, R> singleUse() {
        return this;
    }

    /** Applies a function to each result. */
    default <U> Aggregate<T, A, U> andThen(Fn<? super R, ? extends U> function) {
        return new Finishing<>(this, function);
    }
}
