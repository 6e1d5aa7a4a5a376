/**
 * A stream of records joined to a table that is loaded first:
 * one look-up for each item, and no exchange.
 */
@NullMarked
package dev.penstock.benchmarks.workloads.hashjoin;

import org.jspecify.annotations.NullMarked;
