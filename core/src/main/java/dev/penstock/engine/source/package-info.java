/**
 * Reading a source's splits in turn, and deriving event time from them.
 * Watermarks, idleness and the pausing of splits that run ahead are all kept per split.
 */
@NullMarked
package dev.penstock.engine.source;

import org.jspecify.annotations.NullMarked;
