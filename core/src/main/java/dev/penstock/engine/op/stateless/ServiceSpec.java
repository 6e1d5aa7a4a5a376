package dev.penstock.engine.op.stateless;

import dev.penstock.function.SupplierFn;
import java.io.Serializable;

/** How to make a service, which is closed afterwards if it is {@link AutoCloseable}, and whether a stage's tasks share it. */
public record ServiceSpec(SupplierFn<?> create, boolean shared) implements Serializable {}
