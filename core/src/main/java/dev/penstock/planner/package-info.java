/**
 * Internal: turns a plan into fused segments and the exchanges between them, and names its state.
 * It refuses plans that could never work. Pure functions, with no threads and no I/O.
 */
@NullMarked
package dev.penstock.planner;

import org.jspecify.annotations.NullMarked;
