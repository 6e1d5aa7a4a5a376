/**
 * A count per key in sliding event-time windows:
 * many events for each result, and state that fits the CPU's caches.
 */
@NullMarked
package dev.penstock.benchmarks.workloads.window;

import org.jspecify.annotations.NullMarked;
