package dev.penstock.io.text;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Opens the text in a file, whether or not it is compressed. */
public final class TextFile {
    private TextFile() {}

    /** Whether the file's text can only be read from its start. */
    public static boolean isGzip(Path file) throws IOException {
        try (InputStream text = open(file, TextOptions.DEFAULT, 0)) {
            return text instanceof GzipStream;
        }
    }

    /** Opens the text at an offset, which counts bytes after decompression and transcoding. An interrupt closes it. */
    public static InputStream open(Path file, TextOptions options, long offset) throws IOException {
        InputStream stream = Channels.newInputStream(FileChannel.open(file));
        try {
            stream = GzipStream.decompressIfGzip(stream, file.toString());
            stream = options.withByteLines(stream);
            stream.skipNBytes(offset);
            return stream;
        } catch (IOException | RuntimeException e) {
            stream.close();
            throw e;
        }
    }

    /** Names the file in an error from reading it, which the JDK's errors mostly do not. */
    public static IOException unreadable(Object file, IOException cause) {
        String reason;
        if (cause instanceof EOFException) {
            reason = "it is cut short";
        } else if (cause instanceof AccessDeniedException) {
            reason = "permission denied";
        } else if (cause instanceof NoSuchFileException) {
            reason = "it does not exist";
        } else {
            reason = cause.getMessage();
        }
        return new IOException("Cannot read " + file + ": " + reason, cause);
    }
}
