/**
 * A job with ten million keys: the size of its checkpoints,
 * and the time from the start of a process to its first new result.
 */
@NullMarked
package dev.penstock.benchmarks.workloads.restore;

import org.jspecify.annotations.NullMarked;
