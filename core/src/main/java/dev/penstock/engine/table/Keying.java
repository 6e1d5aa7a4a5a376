package dev.penstock.engine.table;

import dev.penstock.function.Fn;
import dev.penstock.jit.ClassCopies;
import dev.penstock.operator.Batch;
import dev.penstock.operator.OperatorContext;

/** Gives keys to items that came without, or with others, so that an operator can treat them as a keyed batch. */
public interface Keying {
    /** Makes the keying of a function, with a type profile of its own. */
    static Keying of(Fn<Object, ?> function, OperatorContext context) {
        return ClassCopies.instantiate(Keying.class, KeyingLoop.class, KeyExtractor.of(function), context);
    }

    /**
     * Moves all remaining items of a batch to a keyed one, which lasts until the next call. Those that have no key are
     * reported as failed.
     */
    Batch take(Batch items);
}
