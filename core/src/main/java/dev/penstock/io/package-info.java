/**
 * The contracts that connectors implement, and the built-in sources and sinks.
 * Everything here is written on those public contracts alone.
 */
@NullMarked
package dev.penstock.io;

import org.jspecify.annotations.NullMarked;
