/**
 * The engine's memory budget, and the files that take what does not fit it.
 * Every operator that spills does so through a {@link dev.penstock.engine.spill.Spill}.
 */
@NullMarked
package dev.penstock.engine.spill;

import org.jspecify.annotations.NullMarked;
