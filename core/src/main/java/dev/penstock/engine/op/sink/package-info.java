/**
 * Writing to a sink, and committing its transactions in step with checkpoints.
 */
@NullMarked
package dev.penstock.engine.op.sink;

import org.jspecify.annotations.NullMarked;
