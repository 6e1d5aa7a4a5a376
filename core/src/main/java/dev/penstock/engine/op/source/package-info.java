/**
 * Reading the splits of a source in turns, and deriving event time from each.
 */
@NullMarked
package dev.penstock.engine.op.source;

import org.jspecify.annotations.NullMarked;
