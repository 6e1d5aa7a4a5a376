package dev.penstock.io;

import org.jspecify.annotations.Nullable;

/** The position in one of the {@code splits} of a built source, with what the user's hook saved. Stored in checkpoints. */
record CustomPosition(int splits, @Nullable Object saved, boolean finished) {}
