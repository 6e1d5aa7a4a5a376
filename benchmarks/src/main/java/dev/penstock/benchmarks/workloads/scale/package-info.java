/** Ten times the work in one piece, against the same work in ten pieces: a quadratic step would show as a ratio near 0.1. */
@NullMarked
package dev.penstock.benchmarks.workloads.scale;

import org.jspecify.annotations.NullMarked;
