package dev.penstock.io.writeahead;

import static java.util.Objects.requireNonNull;

import dev.penstock.storage.Disk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.AbstractList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The records of a {@link LoggedOutput}, by their numbers. It holds one chunk in memory, so read them in order. */
public final class LoggedRecords<R> {
    final LoggedOutput output;

    private final Chunks<R> chunks;
    private final Disk disk;
    private final @Nullable Path file;

    /** Where each chunk starts, by the number of its first record. The tail counts as following the file. */
    private final NavigableMap<Long, Long> offsets = new TreeMap<>();

    private List<R> loaded = List.of();
    private long loadedFirst;

    /** Reads the chunks' headers. {@code file} is null if the output is all in its tail. */
    public LoggedRecords(LoggedOutput output, @Nullable Path file, Chunks<R> chunks, Disk disk) throws IOException {
        this.output = output;
        this.file = file;
        this.chunks = chunks;
        this.disk = disk;
        long number = output.first();
        for (long offset = 0; offset < output.fileBytes(); ) {
            byte[] header = disk.read(requireNonNull(file), offset, Chunks.HEADER_BYTES);
            offsets.put(number, offset);
            number += Chunks.count(header);
            offset += Chunks.lengthBytes(header);
            if (Chunks.lengthBytes(header) <= Chunks.HEADER_BYTES || offset > output.fileBytes()) {
                throw damaged();
            }
        }
        offsets.put(number, output.fileBytes());
        offsets.put(output.end(), output.fileBytes() + output.tail().length);
        // A header's checksum is only tested with its chunk, which a restore may pass over.
        if (number + (output.tail().length == 0 ? 0 : Chunks.count(output.tail())) != output.end()) {
            throw damaged();
        }
    }

    /** The number after the records from {@code first} on that take about {@code bytes}, in whole chunks. */
    long endAfter(long first, long bytes) {
        long start = requireNonNull(offsets.floorEntry(first)).getValue();
        for (Map.Entry<Long, Long> chunk : offsets.tailMap(first, false).entrySet()) {
            if (chunk.getValue() - start >= bytes) {
                return chunk.getKey();
            }
        }
        return output.end();
    }

    /** A view of {@code count} records from {@code first} on. */
    List<R> slice(long first, int count) {
        return new AbstractList<>() {
            @Override
            public R get(int index) {
                return numbered(first + Objects.checkIndex(index, count));
            }

            @Override
            public int size() {
                return count;
            }
        };
    }

    R numbered(long number) {
        if (number < loadedFirst || number >= loadedFirst + loaded.size()) {
            Map.Entry<Long, Long> start = requireNonNull(offsets.floorEntry(number));
            long end = requireNonNull(offsets.higherEntry(number)).getValue();
            loaded = chunks.decode(start.getValue() < output.fileBytes() ? read(start.getValue(), end) : output.tail());
            loadedFirst = start.getKey();
        }
        return loaded.get((int) (number - loadedFirst));
    }

    private byte[] read(long from, long to) {
        try {
            byte[] chunk = disk.read(requireNonNull(file), from, (int) (to - from));
            if (!Chunks.isIntact(chunk)) {
                throw damaged();
            }
            return chunk;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private IllegalStateException damaged() {
        return new IllegalStateException("The staged output in " + file + " is damaged. Put back a copy of it, or give"
                + " that output up with JobConfig.discardState for this sink.");
    }
}
