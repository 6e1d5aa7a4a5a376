/**
 * The benchmark command: it chooses workloads, measures them in alternating rounds and prints the table.
 * Each workload lives in a package of its own under {@code workloads}, and is listed in {@code Workloads}.
 */
@NullMarked
package dev.penstock.benchmarks;

import org.jspecify.annotations.NullMarked;
