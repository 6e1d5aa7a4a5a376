/**
 * The joins of two streams that may be endless. Each keeps both sides of a key sorted by time, and drops an item as soon as
 * nothing that is still to come can match it.
 */
@NullMarked
package dev.penstock.engine.join;

import org.jspecify.annotations.NullMarked;
