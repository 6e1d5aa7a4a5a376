/**
 * A job's life in one process: submission, wiring its tasks, coordinating checkpoints, restarts and the end.
 * Threads, time and the disk come from outside, so the embedded engine and the seeded one run this same code.
 */
@NullMarked
package dev.penstock.engine.job;

import org.jspecify.annotations.NullMarked;
