package dev.penstock.io;

/** The durable start of a single output file, or all of it. Stored in checkpoints. */
record PreparedFile(String target, String staged, long lengthBytes, boolean complete) {}
