package dev.penstock.engine.op.join;

import dev.penstock.engine.table.Keying;
import dev.penstock.function.BiFn;
import dev.penstock.function.Fn;
import dev.penstock.jit.ClassCopies;
import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Traits;
import dev.penstock.plan.Link;
import dev.penstock.plan.Step;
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

    /** The name under which checkpoints hold the table. */
    public static final String SAVED_TABLE = "rows";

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

    @Override
    public Operator createOperator(OperatorContext context) {
        return ClassCopies.instantiate(
                Operator.class,
                HashJoinOperator.class,
                this,
                function,
                Keying.of(key, context),
                context.shared(HashJoinTable.class, HashJoinTable::new),
                context.output(Link.MAIN),
                context);
    }
}
