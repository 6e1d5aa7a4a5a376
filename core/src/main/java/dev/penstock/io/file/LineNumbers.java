package dev.penstock.io.file;

import static java.util.Objects.requireNonNull;

import dev.penstock.io.text.LineScanner;
import dev.penstock.io.text.TextFile;
import dev.penstock.io.text.TextOptions;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Counts the line ends before a split, for error messages. It remembers its answers, so that a file is counted once. */
public final class LineNumbers implements Serializable {
    private transient @Nullable Map<FileRange, NavigableMap<Long, Long>> lineEndsByOffset;

    public synchronized long lineEndsBefore(FileRange range, Path file, TextOptions options) throws IOException {
        if (range.fromOffset() == 0) {
            return 0;
        }
        if (lineEndsByOffset == null) {
            lineEndsByOffset = new HashMap<>();
        }
        NavigableMap<Long, Long> known =
                lineEndsByOffset.computeIfAbsent(range.wholeFile(), unused -> new TreeMap<>(Map.of(0L, 0L)));
        Map.Entry<Long, Long> nearest = requireNonNull(known.floorEntry(range.fromOffset()));
        long lineEnds = nearest.getValue();
        if (nearest.getKey() < range.fromOffset()) {
            try (InputStream text = TextFile.open(file, options, nearest.getKey())) {
                lineEnds += count(text, range.fromOffset() - nearest.getKey());
            }
            known.put(range.fromOffset(), lineEnds);
        }
        return lineEnds;
    }

    private static long count(InputStream text, long lengthBytes) throws IOException {
        long lineEnds = 0;
        for (long left = lengthBytes; left > 0; left -= LineScanner.READ_BYTES) {
            for (byte value : text.readNBytes((int) Math.min(left, LineScanner.READ_BYTES))) {
                lineEnds += value == '\n' ? 1 : 0;
            }
        }
        return lineEnds;
    }
}
