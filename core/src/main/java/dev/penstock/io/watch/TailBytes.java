package dev.penstock.io.watch;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** The unread bytes of a tail up to its sighted length, for as long as its file holds the sighted text. */
public final class TailBytes implements Closeable {
    private final Tail tail;
    private final Sighting sighting;
    private final Descriptors descriptors;
    private final Folder folder;
    private @Nullable InputStream text;
    private long start;
    private long offset;
    private boolean afterHole;

    TailBytes(Tail tail, long start, Descriptors descriptors, Folder folder) {
        this.tail = tail;
        this.sighting = tail.sighting();
        this.descriptors = descriptors;
        this.folder = folder;
        this.start = start;
        this.offset = Math.max(0, start - 1);
    }

    /** Starts after the NUL bytes that a writer leaves if it keeps its offset when its file is truncated. */
    void skipHole() throws IOException {
        if (!sighting.digest().head().startsWith("\0")) {
            return;
        }
        byte[] block = new byte[64 << 10];
        long end = offset;
        for (int count = readText(block, 0, block.length); count > 0; count = readText(block, 0, block.length)) {
            int zeros = 0;
            while (zeros < count && block[zeros] == 0) {
                zeros++;
            }
            end += zeros;
            if (zeros < count) {
                break;
            }
        }
        afterHole = end >= start && end > 0;
        start = Math.max(end, start);
        offset = Math.max(0, start - 1);
        close();
    }

    /** The offset of the first line. */
    public long start() {
        return start;
    }

    /**
     * Reads on, from one byte before {@link #start}, where the end of a hole shows as a line end. Returns 0 if there is
     * nothing now, and -1 if there never will be.
     */
    public int read(byte[] into, int at, int length) throws IOException {
        int count = readText(into, at, length);
        if (afterHole && count > 0) {
            afterHole = false;
            into[at] = '\n';
        }
        return count;
    }

    private int readText(byte[] into, int at, int length) throws IOException {
        int wanted = (int) Math.min(length, sighting.lengthBytes() - offset);
        if (tail.cutShort || wanted == 0) {
            return !tail.cutShort && (sighting.gzip() || tail.ending) ? -1 : 0;
        }
        try {
            if (text == null) {
                InputStream bytes =
                        new OffsetStream((buffer, from, most, position) -> file().read(buffer, from, most, position));
                text = sighting.gzip() ? folder.decompress(bytes, sighting.name()) : bytes;
                text.skipNBytes(offset);
            }
            int count = text.read(into, at, wanted);
            // Checked after reading, since the file may have been truncated and refilled at any moment before.
            tail.cutShort = count <= 0 || !(sighting.gzip() || file().startsWith(sighting.digest()));
            offset += tail.cutShort ? 0 : count;
            return tail.cutShort ? 0 : count;
        } catch (NoSuchFileException | EOFException | ZipException e) {
            tail.cutShort = true;
            return 0;
        }
    }

    private OpenFile file() throws IOException {
        OpenFile file = descriptors.of(tail);
        if (file == null) {
            throw new NoSuchFileException(sighting.name());
        }
        return file;
    }

    @Override
    public void close() throws IOException {
        if (text != null) {
            text.close();
            text = null;
        }
    }
}
