package dev.penstock.io;

/** The position of a generator: the indexes from {@code next} up to {@code end}, {@code step} apart. Stored in checkpoints. */
record IndexRange(long next, long end, int step) {}
