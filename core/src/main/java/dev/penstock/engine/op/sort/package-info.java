/**
 * Sorting bounded input, in runs that may spill, and taking its first items.
 */
@NullMarked
package dev.penstock.engine.op.sort;

import org.jspecify.annotations.NullMarked;
