/**
 * How many items become one result.
 * One definition serves batch, rolling and windowed aggregation, before and after an exchange.
 */
@NullMarked
package dev.penstock.aggregate;

import org.jspecify.annotations.NullMarked;
