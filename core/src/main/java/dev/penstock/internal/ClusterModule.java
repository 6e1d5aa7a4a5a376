package dev.penstock.internal;

import java.util.ServiceLoader;

/** Internal: finds what the cluster module provides. Nothing of that module is loaded before the first call. */
public final class ClusterModule {
    private ClusterModule() {}

    /** The module's implementation of a service. */
    public static <S> S load(Class<S> service) {
        return ServiceLoader.load(service, service.getClassLoader())
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(
                        "Reaching a cluster takes dev.penstock:penstock-cluster. Add it to the class path."));
    }
}
