/**
 * Map, filter and map on generated records:
 * what an engine costs for each item when there is no state and no exchange.
 */
@NullMarked
package dev.penstock.benchmarks.workloads.chain;

import org.jspecify.annotations.NullMarked;
