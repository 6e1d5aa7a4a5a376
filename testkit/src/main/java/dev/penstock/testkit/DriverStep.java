package dev.penstock.testkit;

import dev.penstock.engine.op.stateless.StatelessStep;
import dev.penstock.function.Fn;
import dev.penstock.plan.Node;
import dev.penstock.plan.Plan;
import dev.penstock.plan.Step;

/**
 * A step of the driver's own, which needs more than a pipeline's functions get: timestamps and watermarks. It enters the
 * pipeline as the function of a {@code map}, and takes that map's place in the plan.
 */
interface DriverStep extends Step, Fn<Object, Object> {
    static Plan install(Plan plan) {
        return new Plan(plan.nodes().stream()
                .map(node ->
                        node.step() instanceof StatelessStep.Mapper map && map.function() instanceof DriverStep step
                                ? new Node(step, node.inputs(), node.name(), node.parallelism())
                                : node)
                .toList());
    }

    @Override
    default boolean isChainable() {
        return true;
    }

    @Override
    default Object apply(Object item) {
        throw new IllegalStateException("A test's inputs and outputs work only in the TestDriver that made them");
    }
}
