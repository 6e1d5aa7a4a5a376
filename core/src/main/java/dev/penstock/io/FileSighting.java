package dev.penstock.io;

import dev.penstock.codec.StoredName;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * A watched file as one look at its directory found it. Stored in checkpoints.
 *
 * @param key what the file system identifies the file by, which survives a rename but may be reused
 * @param sizeBytes the size on disk; the fingerprint has the length of the text
 */
@StoredName("io.FileSighting")
record FileSighting(
        String name, String key, long sizeBytes, long modifiedMillis, boolean gzip, Fingerprint fingerprint) {

    /** Reads a file's fingerprint, which takes one pass if it is compressed. Null if the file shrank meanwhile. */
    static @Nullable FileSighting take(Path directory, String name, BasicFileAttributes attributes) throws IOException {
        Path file = directory.resolve(name);
        boolean gzip;
        long lengthBytes;
        try (InputStream text = TextFile.open(file, TextOptions.DEFAULT, 0)) {
            gzip = text instanceof GzipStream;
            lengthBytes = gzip ? text.transferTo(OutputStream.nullOutputStream()) : attributes.size();
        }
        Fingerprint fingerprint = fingerprintOf(file, lengthBytes);
        long modifiedMillis = attributes.lastModifiedTime().toMillis();
        return fingerprint == null
                ? null
                : new FileSighting(name, keyOf(attributes), attributes.size(), modifiedMillis, gzip, fingerprint);
    }

    private static @Nullable Fingerprint fingerprintOf(Path file, long lengthBytes) throws IOException {
        try (InputStream text = TextFile.open(file, TextOptions.DEFAULT, 0)) {
            return Fingerprint.read(text, lengthBytes);
        } catch (NoSuchFileException | EOFException | ZipException e) {
            return null; // Rotated since it was listed; the next look finds out how.
        }
    }

    private static String keyOf(BasicFileAttributes attributes) {
        return Objects.toString(attributes.fileKey(), "");
    }

    boolean looksLike(BasicFileAttributes attributes) {
        return sizeBytes == attributes.size()
                && modifiedMillis == attributes.lastModifiedTime().toMillis()
                && key.equals(keyOf(attributes));
    }

    long lengthBytes() {
        return fingerprint.lengthBytes();
    }

    /** Whether this file's text starts with all of the other's. */
    boolean continues(FileSighting other, Path directory) throws IOException {
        if (lengthBytes() <= other.lengthBytes()) {
            return fingerprint.equals(other.fingerprint);
        }
        return fingerprint.head().startsWith(other.fingerprint.head())
                && other.fingerprint.equals(fingerprintOf(directory.resolve(name), other.lengthBytes()));
    }

    /** Whether rotation would give {@code original} this name, as it gives app.log.1, app.log.gz or app-1.log to app.log. */
    static boolean isRotatedName(String name, String original) {
        int dot = original.lastIndexOf('.');
        return extendsName(name, original)
                || (dot > 0
                        && !name.equals(original)
                        && extendsName(name, original.substring(0, dot))
                        && name.indexOf(original.substring(dot), dot + 1) >= 0);
    }

    private static boolean extendsName(String name, String start) {
        return name.length() > start.length()
                && name.startsWith(start)
                && !Character.isLetterOrDigit(name.charAt(start.length()));
    }
}
