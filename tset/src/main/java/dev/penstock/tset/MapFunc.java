package dev.penstock.tset;

import dev.penstock.function.Fn;
import org.jspecify.annotations.Nullable;

/** A mapper of which each task has its own copy, prepared with the task's context. */
@FunctionalInterface
public interface MapFunc<T, R extends @Nullable Object> extends Fn<T, R>, TFunction {}
