/**
 * De-duplication with a set for each key:
 * keyed state that is far larger than the CPU's caches.
 */
@NullMarked
package dev.penstock.benchmarks.workloads.dedup;

import org.jspecify.annotations.NullMarked;
