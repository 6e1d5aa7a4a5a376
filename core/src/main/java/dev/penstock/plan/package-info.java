/**
 * Internal: a job as an immutable graph of steps, which a front end builds and a host runs.
 */
@NullMarked
package dev.penstock.plan;

import org.jspecify.annotations.NullMarked;
