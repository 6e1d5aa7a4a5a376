/**
 * How items pass from task to task: bounded queues of batches, the senders that fill them and the inbox that drains them.
 * Watermark merging and barrier alignment live here too.
 */
@NullMarked
package dev.penstock.engine.exchange;

import org.jspecify.annotations.NullMarked;
