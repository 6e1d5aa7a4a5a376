/**
 * The function types that jobs are written with.
 * Each is serializable, so that a job can travel, and may throw any exception.
 */
@NullMarked
package dev.penstock.function;

import org.jspecify.annotations.NullMarked;
