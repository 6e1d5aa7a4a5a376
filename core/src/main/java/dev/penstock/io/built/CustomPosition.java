package dev.penstock.io.built;

import dev.penstock.codec.StoredName;
import org.jspecify.annotations.Nullable;

/** The position in one of the {@code splits} of a built source, with what the user's hook saved. Stored in checkpoints. */
@StoredName("io.CustomPosition")
record CustomPosition(int splits, @Nullable Object saved, boolean finished) {}
