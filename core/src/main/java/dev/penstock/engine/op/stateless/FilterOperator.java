package dev.penstock.engine.op.stateless;

import dev.penstock.function.PredicateFn;
import dev.penstock.jit.ColdPath;
import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Receiver;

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
