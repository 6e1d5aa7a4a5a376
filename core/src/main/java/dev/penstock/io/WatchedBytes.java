package dev.penstock.io;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import org.jspecify.annotations.Nullable;

/** Supplies an uncompressed file up to its sighted length, for as long as it holds the sighted text. */
final class WatchedBytes implements ByteSupply {
    private final FileChannel channel;
    private final Fingerprint fingerprint;
    private long offset;
    private boolean intact = true;

    private WatchedBytes(FileChannel channel, Fingerprint fingerprint, long offset) {
        this.channel = channel;
        this.fingerprint = fingerprint;
        this.offset = offset;
    }

    /** Opens a sighted file at an offset in its text. Null if its name has gone to another file since. */
    static @Nullable ByteSupply open(Path file, FileSighting sighting, long offset) throws IOException {
        try {
            if (!sighting.gzip()) {
                return new WatchedBytes(FileChannel.open(file), sighting.fingerprint(), offset);
            }
            InputStream text = TextFile.open(file, TextOptions.DEFAULT, 0);
            try {
                if (sighting.looksLike(Files.readAttributes(file, BasicFileAttributes.class))) {
                    text.skipNBytes(offset);
                    return ByteSupply.of(text);
                }
            } catch (IOException e) {
                text.close();
                throw e;
            }
            text.close();
            return null;
        } catch (NoSuchFileException e) {
            return null;
        } catch (IOException e) {
            throw TextFile.unreadable(file, e);
        }
    }

    /** Checks after reading, since the file may have been truncated and refilled at any moment before. */
    @Override
    public int read(byte[] into, int at, int length) throws IOException {
        int wanted = (int) Math.min(length, fingerprint.lengthBytes() - offset);
        if (wanted == 0 || !intact) {
            return 0;
        }
        int count = channel.read(ByteBuffer.wrap(into, at, wanted), offset);
        InputStream text = Channels.newInputStream(channel.position(0));
        intact = count > 0 && fingerprint.equals(Fingerprint.read(text, fingerprint.lengthBytes()));
        if (!intact) {
            return 0;
        }
        offset += count;
        return count;
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
