package dev.penstock.engine.priority;

import dev.penstock.engine.table.Keying;
import dev.penstock.jit.ClassCopies;
import dev.penstock.plan.Link;
import dev.penstock.plan.Operator;
import dev.penstock.plan.OperatorContext;
import dev.penstock.plan.step.HashJoinStep;

/** Makes the operator of a hash join, for {@link PriorityInputs} to wrap. */
public final class HashJoins {
    private HashJoins() {}

    /** The operator of one task. */
    public static Operator create(HashJoinStep step, OperatorContext context) {
        return ClassCopies.instantiate(
                Operator.class,
                HashJoinOperator.class,
                step,
                step.function(),
                Keying.of(step.key(), context),
                context.shared(HashJoinTable.class, HashJoinTable::new),
                context.output(Link.MAIN),
                context);
    }
}
