/**
 * Internal: what an operator is written against: items, batches, watermarks, the room to work, and its saved state.
 */
@NullMarked
package dev.penstock.operator;

import org.jspecify.annotations.NullMarked;
