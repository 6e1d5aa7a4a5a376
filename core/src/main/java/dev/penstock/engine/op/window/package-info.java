/**
 * Which windows an event belongs to, and the operators that aggregate or join in them.
 */
@NullMarked
package dev.penstock.engine.op.window;

import org.jspecify.annotations.NullMarked;
