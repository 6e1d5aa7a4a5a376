package dev.penstock.engine.op.stateless;

import static java.util.Objects.requireNonNull;

import dev.penstock.operator.OperatorContext;
import org.jspecify.annotations.Nullable;

/** One task's use of a service, which is made for the first task that needs it and closed after the last. */
final class ServiceLease {
    private final ServiceSpec spec;
    private final Instance instance;
    private boolean held;

    private static final class Instance {
        @Nullable
        Object service;

        int users;
    }

    ServiceLease(ServiceSpec spec, OperatorContext context) {
        this.spec = spec;
        this.instance = spec.shared() ? context.shared(Instance.class, Instance::new) : new Instance();
    }

    Object acquire() throws Exception {
        synchronized (instance) {
            if (instance.service == null) {
                instance.service = requireNonNull(spec.create().get(), "The service's supplier returned null");
            }
            instance.users++;
            held = true;
            return instance.service;
        }
    }

    void release() throws Exception {
        synchronized (instance) {
            if (held && --instance.users == 0) {
                Object service = instance.service;
                instance.service = null;
                if (service instanceof AutoCloseable closeable) {
                    closeable.close();
                }
            }
        }
    }
}
