/**
 * Internal: the built-in steps, each a record of its user functions and of what the planner must know.
 * Functions are untyped here; the front ends have checked their types.
 */
@NullMarked
package dev.penstock.plan.step;

import org.jspecify.annotations.NullMarked;
