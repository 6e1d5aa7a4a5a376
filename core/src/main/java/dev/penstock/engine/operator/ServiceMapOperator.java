package dev.penstock.engine.operator;

import static java.util.Objects.requireNonNull;

import dev.penstock.plan.Operator;
import dev.penstock.plan.OperatorContext;
import dev.penstock.plan.Receiver;
import dev.penstock.plan.step.StatelessStep;
import org.jspecify.annotations.Nullable;

/** Maps with the help of a service. */
final class ServiceMapOperator implements Operator, Receiver {
    private final ServiceLease lease;
    private final MapOperator mapper;
    private @Nullable Object service;

    ServiceMapOperator(StatelessStep.MapUsingService step, Receiver next, OperatorContext context) {
        this.lease = new ServiceLease(step.service(), context);
        this.mapper = new MapOperator(item -> step.function().apply(requireNonNull(service), item), next, context);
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
    public void close() throws Exception {
        lease.release();
    }
}
