package dev.penstock.plan;

/** A step that brings its own operator. */
public interface CustomStep extends Step {
    /** Makes the operator of one task, on that task's thread. */
    Operator createOperator(OperatorContext context);
}
