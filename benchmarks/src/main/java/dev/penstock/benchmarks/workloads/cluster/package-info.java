/**
 * Workloads of one process again, on two member processes of Penstock and of native Jet.
 * The jobs are the same code; only where they are submitted differs.
 */
@NullMarked
package dev.penstock.benchmarks.workloads.cluster;

import org.jspecify.annotations.NullMarked;
