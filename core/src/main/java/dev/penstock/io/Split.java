package dev.penstock.io;

import dev.penstock.codec.StoredName;

/**
 * A part of a source that one task reads in order, and that has a watermark of its own.
 *
 * @param id names the split within its source, in checkpoints and metrics
 * @param position where reading starts and whatever else the reader needs; an immutable value that a codec can write
 */
@StoredName("io.Split")
public record Split(String id, Object position) {}
