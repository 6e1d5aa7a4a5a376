package dev.penstock.io.memory;

import dev.penstock.codec.StoredName;

/** The position of a generator: the indexes from {@code next} up to {@code end}, {@code step} apart. Stored in checkpoints. */
@StoredName("io.IndexRange")
public record IndexRange(long next, long end, int step) {}
