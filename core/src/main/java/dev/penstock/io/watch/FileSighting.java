package dev.penstock.io.watch;

import dev.penstock.codec.StoredName;

/** The form in which checkpoints store a {@link Sighting}. */
@StoredName("io.FileSighting")
record FileSighting(
        String name, String key, long sizeBytes, long modifiedMillis, boolean gzip, Fingerprint fingerprint) {
    static FileSighting of(Sighting seen) {
        Digest digest = seen.digest();
        Fingerprint fingerprint = new Fingerprint(digest.head(), digest.lengthBytes(), digest.tailChecksum());
        return new FileSighting(
                seen.name(), seen.key(), seen.sizeBytes(), seen.modifiedMillis(), seen.gzip(), fingerprint);
    }

    Sighting restored() {
        Digest digest = new Digest(fingerprint.head(), fingerprint.lengthBytes(), fingerprint.tailChecksum());
        return new Sighting(name, key, sizeBytes, modifiedMillis, gzip, digest);
    }
}
