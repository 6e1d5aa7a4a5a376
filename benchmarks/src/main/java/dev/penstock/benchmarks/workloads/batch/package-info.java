/**
 * A sort, a join and a group-by of bounded input, against Flink's batch mode.
 * Each runs with memory to spare, and with so little that both engines spill.
 */
@NullMarked
package dev.penstock.benchmarks.workloads.batch;

import org.jspecify.annotations.NullMarked;
