/**
 * Worker jobs, against what they should cost no more than: the same pipeline, and plain threads. They run embedded, and
 * each is timed with the start of its engine.
 */
@NullMarked
package dev.penstock.benchmarks.workloads.tset;

import org.jspecify.annotations.NullMarked;
