package dev.penstock.engine.op.stateless;

import dev.penstock.function.BiConsumerFn;
import dev.penstock.jit.ColdPath;
import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Receiver;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Template: emits what a function gives to its consumer, which is this operator. */
final class MapMultiOperator implements Operator, Receiver, Consumer<Object> {
    private final BiConsumerFn<Object, Consumer<Object>> function;
    private final Receiver next;
    private final OperatorContext context;
    private long timestamp;
    private boolean inCall;

    MapMultiOperator(BiConsumerFn<Object, Consumer<Object>> function, Receiver next, OperatorContext context) {
        this.function = function;
        this.next = next;
        this.context = context;
    }

    @Override
    public void item(Object item, long timestamp) {
        this.timestamp = timestamp;
        inCall = true;
        try {
            function.accept(item, this);
        } catch (Throwable e) {
            ColdPath.report(context::failed, item, e);
        }
        inCall = false;
    }

    @Override
    public void accept(@Nullable Object result) {
        if (!inCall) {
            throw new IllegalStateException("The consumer of mapMulti was used after its call returned; use mapAsync");
        }
        if (result != null) {
            next.item(result, timestamp);
        }
    }
}
