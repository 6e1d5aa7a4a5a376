package dev.penstock.engine.operator;

import dev.penstock.function.PredicateFn;
import dev.penstock.jit.ColdPath;
import dev.penstock.plan.Operator;
import dev.penstock.plan.OperatorContext;
import dev.penstock.plan.Receiver;

/** Template: emits the items that pass a test. */
final class FilterOperator implements Operator, Receiver {
    private final PredicateFn<Object> test;
    private final Receiver next;
    private final OperatorContext context;

    FilterOperator(PredicateFn<Object> test, Receiver next, OperatorContext context) {
        this.test = test;
        this.next = next;
        this.context = context;
    }

    @Override
    public void item(Object item, long timestamp) {
        try {
            if (!test.test(item)) {
                return;
            }
        } catch (Throwable e) {
            ColdPath.report(context::failed, item, e);
            return;
        }
        next.item(item, timestamp);
    }
}
