package dev.penstock.pipeline;

import static java.util.Objects.requireNonNull;

import dev.penstock.engine.op.stateless.ServiceSpec;
import dev.penstock.function.SupplierFn;

/**
 * Something that a stage's function needs and that is made where the job runs: a client, a connection, a model. If it is
 * {@link AutoCloseable} it is closed when the job stops.
 */
public final class Service<S> {
    final ServiceSpec spec;

    private Service(SupplierFn<? extends S> create, boolean shared) {
        this.spec = new ServiceSpec(requireNonNull(create), shared);
    }

    /** One instance for all tasks of a stage in a process, so it must be thread-safe. */
    public static <S> Service<S> shared(SupplierFn<? extends S> create) {
        return new Service<>(create, true);
    }

    /** An instance for each task, which only that task calls. */
    public static <S> Service<S> perTask(SupplierFn<? extends S> create) {
        return new Service<>(create, false);
    }
}
