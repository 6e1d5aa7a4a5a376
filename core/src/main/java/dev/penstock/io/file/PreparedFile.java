package dev.penstock.io.file;

import dev.penstock.codec.StoredName;

/** The durable start of a single output file, or all of it. Stored in checkpoints. */
@StoredName("io.PreparedFile")
record PreparedFile(String target, String staged, long lengthBytes, boolean complete) {}
