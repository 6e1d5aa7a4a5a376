package dev.penstock.dag;

import dev.penstock.engine.op.aggregate.InstanceFoldStep;
import dev.penstock.engine.op.source.SourceStep;
import dev.penstock.plan.Step;
import java.util.Collection;

/**
 * What {@link Processors} gives: a step that the engine has an operator for, in the guise of a supplier.
 *
 * @param parallelism the number of instances unless the vertex says otherwise, or 0 for the engine's default; it counts for all members together
 */
record BuiltIn(Step step, boolean isCooperative, int parallelism) implements ProcessorSupplier, ProcessorMetaSupplier {
    BuiltIn(Step step) {
        this(step, true, 0);
    }

    /** The step of a vertex. A source decides for itself whether it blocks. */
    Step toStep(boolean hasPriorities) {
        if (step instanceof InstanceFoldStep fold) {
            return new InstanceFoldStep(fold.aggregate(), fold.key(), fold.followUp(), !isCooperative);
        }
        if (step instanceof SourceStep || (isCooperative && !hasPriorities)) {
            return step;
        }
        ProcessorSupplier pass = ProcessorSupplier.of(PassP::new);
        return new ProcessorStep(isCooperative ? pass : new NonCooperative(pass), step);
    }

    @Override
    public ProcessorSupplier get(int member, int members) {
        return this;
    }

    @Override
    public Collection<Processor> get(int count) {
        throw new UnsupportedOperationException("The built-in " + step.kind() + " is one of the engine's operators and"
                + " has no Processor objects. Give it to newVertex itself, not through a supplier of your own.");
    }
}
