/** Map-reduce sub-tasks against a plain thread pool. */
@NullMarked
package dev.penstock.benchmarks.workloads.subtasks;

import org.jspecify.annotations.NullMarked;
