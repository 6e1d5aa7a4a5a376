package dev.penstock.plan.step;

import dev.penstock.function.BiFn;
import dev.penstock.function.Fn;
import dev.penstock.plan.Step;
import dev.penstock.plan.Traits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Looks each item up in a table, which is broadcast and read to its end first.
 *
 * @param keepsUnmatched whether an item that has no row is joined with null
 */
public record HashJoinStep(
        Fn<Object, ?> key, Fn<Object, ?> tableKey, BiFn<Object, @Nullable Object, ?> function, boolean keepsUnmatched)
        implements Step {
    /** The ordinal of the items. */
    public static final int ITEMS = 0;

    /** The ordinal of the table's rows. */
    public static final int TABLE = 1;

    @Override
    public String kind() {
        return "hashJoin";
    }

    @Override
    public String stateSignature() {
        return "table of a hash join";
    }

    /** Looking an item up changes no state, so an early result can pass. */
    @Override
    public boolean ignoresEarlyResults(int ordinal) {
        return ordinal == TABLE;
    }

    @Override
    public boolean readsTime(int ordinal) {
        return ordinal == ITEMS;
    }

    @Override
    public Traits output(List<Traits> inputs) {
        if (!inputs.get(TABLE).bounded()) {
            throw new IllegalArgumentException(
                    "would never emit, because its table never ends. Join two endless streams with asOfJoin or intervalJoin.");
        }
        return inputs.get(ITEMS);
    }
}
