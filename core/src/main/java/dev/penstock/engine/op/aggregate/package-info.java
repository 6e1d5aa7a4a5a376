/**
 * Aggregates and {@code distinct} without windows, with the senders that pre-aggregate for them.
 */
@NullMarked
package dev.penstock.engine.op.aggregate;

import org.jspecify.annotations.NullMarked;
