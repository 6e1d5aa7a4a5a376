/**
 * Internal: the disk that checkpoints, spill files and file sinks are written through, so that tests can simulate it.
 */
@NullMarked
package dev.penstock.storage;

import org.jspecify.annotations.NullMarked;
