package dev.penstock.engine.op.stateless;

import dev.penstock.function.Fn;
import dev.penstock.jit.ColdPath;
import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Receiver;

/** Template: emits a function's result unless that is null. */
final class MapOperator implements Operator, Receiver {
    private final Fn<Object, ?> function;
    private final Receiver next;
    private final OperatorContext context;

    MapOperator(Fn<Object, ?> function, Receiver next, OperatorContext context) {
        this.function = function;
        this.next = next;
        this.context = context;
    }

    @Override
    public void item(Object item, long timestamp) {
        Object result;
        try {
            result = function.apply(item);
        } catch (Throwable e) {
            ColdPath.report(context::failed, item, e);
            return;
        }
        if (result != null) {
            next.item(result, timestamp);
        }
    }
}
