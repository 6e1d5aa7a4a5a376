package dev.penstock.engine.op.stateless;

import dev.penstock.function.BiFn;
import dev.penstock.function.Fn;
import dev.penstock.jit.ClassCopies;
import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Receiver;

/** Template: maps with the help of a service, as the function of a {@link MapOperator}. */
final class ServiceMapOperator implements Operator, Receiver, Fn<Object, Object> {
    private final BiFn<Object, Object, ?> function;
    private final ServiceLease lease;
    private final Receiver mapper;
    private Object service = this;

    ServiceMapOperator(BiFn<Object, Object, ?> function, ServiceLease lease, Receiver next, OperatorContext context) {
        this.function = function;
        this.lease = lease;
        this.mapper = ClassCopies.instantiate(Receiver.class, MapOperator.class, this, next, context);
    }

    @Override
    public void open() throws Exception {
        service = lease.acquire();
    }

    @Override
    public void item(Object item, long timestamp) {
        mapper.item(item, timestamp);
    }

    @Override
    public Object apply(Object item) throws Exception {
        return function.apply(service, item);
    }

    @Override
    public void close() throws Exception {
        lease.release();
    }
}
