/**
 * A whole process that starts an engine, runs a tiny job and exits:
 * what a command-line tool or a unit test would pay.
 */
@NullMarked
package dev.penstock.benchmarks.workloads.tiny;

import org.jspecify.annotations.NullMarked;
