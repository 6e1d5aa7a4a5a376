/**
 * Internal: sources and sinks that need nothing outside the process: generators, collections and the logger.
 */
@NullMarked
package dev.penstock.io.memory;

import org.jspecify.annotations.NullMarked;
