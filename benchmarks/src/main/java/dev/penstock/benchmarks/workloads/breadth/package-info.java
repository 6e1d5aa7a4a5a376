/** One small job for each operator, aggregate, window and kind of state, on several kinds of key, to find the slow ones. */
@NullMarked
package dev.penstock.benchmarks.workloads.breadth;

import org.jspecify.annotations.NullMarked;
