/**
 * Joins without windows: of bounded inputs, of streams, and of a stream with a table.
 */
@NullMarked
package dev.penstock.engine.op.join;

import org.jspecify.annotations.NullMarked;
