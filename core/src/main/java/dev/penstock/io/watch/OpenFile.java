package dev.penstock.io.watch;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** A file that stays readable whatever becomes of its name. */
final class OpenFile implements Closeable {
    private final Folder folder;
    private final FileChannel channel;
    private final String name;
    private final String key;

    private OpenFile(Folder folder, FileChannel channel, String name, String key) {
        this.folder = folder;
        this.channel = channel;
        this.name = name;
        this.key = key;
    }

    /** Null if the name no longer leads to the file with this key. */
    static @Nullable OpenFile open(Folder folder, String name, String key) throws IOException {
        Path path = folder.directory().resolve(name);
        FileChannel channel = null;
        try {
            channel = FileChannel.open(path);
            if (!key.equals(Listing.keyOf(path, Files.readAttributes(path, BasicFileAttributes.class)))) {
                return null;
            }
            OpenFile file = new OpenFile(folder, channel, name, key);
            channel = null;
            return file;
        } catch (NoSuchFileException e) {
            return null;
        } catch (IOException e) {
            throw folder.unreadable(name, e);
        } finally {
            if (channel != null) {
                channel.close();
            }
        }
    }

    long sizeBytes() throws IOException {
        return channel.size();
    }

    int read(byte[] into, int at, int length, long offset) throws IOException {
        return channel.read(ByteBuffer.wrap(into, at, length), offset);
    }

    /**
     * Takes one pass if the file is compressed. Null if it shrank meanwhile.
     *
     * @throws EOFException or {@link ZipException} if it is an incomplete gzip file
     */
    @Nullable
    Sighting sight(String currentName, long sizeBytes, long modifiedMillis) throws IOException {
        boolean gzip = isGzip();
        long lengthBytes = sizeBytes;
        if (gzip) {
            try (InputStream text = text(true)) {
                lengthBytes = text.transferTo(OutputStream.nullOutputStream());
            }
        }
        Digest digest = digest(gzip, lengthBytes);
        return digest == null ? null : new Sighting(currentName, key, sizeBytes, modifiedMillis, gzip, digest);
    }

    /** Whether the text starts with the one that has this digest. */
    boolean startsWith(Digest digest) throws IOException {
        try {
            return digest.lengthBytes() == 0 || digest.equals(digest(isGzip(), digest.lengthBytes()));
        } catch (EOFException | ZipException e) {
            return false;
        }
    }

    private boolean isGzip() throws IOException {
        byte[] magic = new byte[2];
        return name.endsWith(".gz") || (read(magic, 0, 2, 0) == 2 && magic[0] == 0x1f && magic[1] == (byte) 0x8b);
    }

    private @Nullable Digest digest(boolean gzip, long lengthBytes) throws IOException {
        try (InputStream text = text(gzip)) {
            return Digest.read(text, lengthBytes);
        }
    }

    private InputStream text(boolean gzip) throws IOException {
        InputStream bytes = new OffsetStream(this::read);
        return gzip ? folder.decompress(bytes, name) : bytes;
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
