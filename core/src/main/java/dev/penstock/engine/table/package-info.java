/**
 * The flat hash table behind every keyed operator, with its keys, key groups and accumulators.
 * Plain data structures, used by one thread at a time.
 */
@NullMarked
package dev.penstock.engine.table;

import org.jspecify.annotations.NullMarked;
