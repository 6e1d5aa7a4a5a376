/**
 * An event-time timer for each key:
 * a little state that is created, updated, and freed by its timer, for keys that never return.
 */
@NullMarked
package dev.penstock.benchmarks.workloads.timers;

import org.jspecify.annotations.NullMarked;
