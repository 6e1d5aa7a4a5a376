package dev.penstock.io.watch;

import dev.penstock.codec.StoredName;

/** The form in which checkpoints store a {@link dev.penstock.io.watch.Digest}. */
@StoredName("io.Fingerprint")
record Fingerprint(String head, long lengthBytes, long tailChecksum) {}
