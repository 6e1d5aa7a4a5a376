/**
 * Internal: the disk that spill files and file sinks are written through, so that tests can simulate it; the store that holds
 * checkpoints; and the checksum of stored blocks.
 */
@NullMarked
package dev.penstock.storage;

import org.jspecify.annotations.NullMarked;
