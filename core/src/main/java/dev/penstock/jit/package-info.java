/**
 * Internal: gives each stage its own copy of the small classes on the hot path.
 * The JIT compiler then sees one receiver at each call site, however many jobs the process has run.
 */
@NullMarked
package dev.penstock.jit;

import org.jspecify.annotations.NullMarked;
