/**
 * The threads of the embedded engine: one per core for cooperative tasks, and one each for those that may block.
 * They sleep when there is nothing to do, and are woken by input.
 */
@NullMarked
package dev.penstock.engine.embedded;

import org.jspecify.annotations.NullMarked;
