/**
 * A task: one thread's share of a segment, which runs its chain of operators a step at a time and never waits.
 * With it come the interfaces through which a host supplies threads and time.
 */
@NullMarked
package dev.penstock.engine.task;

import org.jspecify.annotations.NullMarked;
