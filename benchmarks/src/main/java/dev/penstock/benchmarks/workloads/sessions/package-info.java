/**
 * A count per key in session windows:
 * windows that grow and merge, for keys that come and go.
 */
@NullMarked
package dev.penstock.benchmarks.workloads.sessions;

import org.jspecify.annotations.NullMarked;
