package dev.penstock.io.watch;

/**
 * A file as one look found it.
 *
 * @param key what the file system identifies the file by, which survives a rename but may be reused
 * @param sizeBytes the size on disk; the digest has the length of the text
 */
public record Sighting(String name, String key, long sizeBytes, long modifiedMillis, boolean gzip, Digest digest) {
    long lengthBytes() {
        return digest.lengthBytes();
    }

    boolean looksLike(Listing.Entry entry) {
        return sizeBytes == entry.sizeBytes() && modifiedMillis == entry.modifiedMillis() && key.equals(entry.key());
    }

    Sighting named(String newName) {
        return new Sighting(newName, key, sizeBytes, modifiedMillis, gzip, digest);
    }
}
