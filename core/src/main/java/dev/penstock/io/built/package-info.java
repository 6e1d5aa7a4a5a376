/**
 * Internal: the sources and sinks that builders make of a user's functions.
 */
@NullMarked
package dev.penstock.io.built;

import org.jspecify.annotations.NullMarked;
