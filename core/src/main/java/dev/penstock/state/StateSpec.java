package dev.penstock.state;

import dev.penstock.aggregate.Aggregate;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Names a state and gives its kind. Make it with {@link StateSpecs} and keep it in a constant.
 *
 * @param name identifies the state within its stage, also in checkpoints
 * @param ttlMillis how long an element lasts after it was written, or 0 if it lasts until it is removed
 * @param aggregate that of a combining state, and null otherwise
 */
@SuppressWarnings("UnusedTypeParameter") // It gives the handle its type.
public record StateSpec<S extends State>(
        String name, Kind kind, long ttlMillis, @Nullable Aggregate<?, ?, ?> aggregate) implements Serializable {

    /** Checks the name and the TTL. */
    public StateSpec {
        if (name.isBlank()) {
            throw new IllegalArgumentException("A state's name must not be blank");
        }
        if (ttlMillis < 0) {
            throw new IllegalArgumentException(
                    "The state \"" + name + "\" has a TTL of " + ttlMillis + " ms; use 0 for none");
        }
    }

    /** The kinds of state. Checkpoints hold these names. */
    public enum Kind {
        VALUE,
        BAG,
        SET,
        MAP,
        ORDERED_LIST,
        COMBINING
    }
}
