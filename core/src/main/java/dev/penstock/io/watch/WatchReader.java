package dev.penstock.io.watch;

import static java.util.Objects.requireNonNull;

import dev.penstock.io.PartedSource;
import java.io.Closeable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one task's share of the watched files, in whatever order the task chooses. */
final class WatchReader<T> implements PartedSource.Reader<T> {
    /** Each has its buffers, so the one that was used least lately gives way. */
    private static final int MAX_READINGS = 64;

    private final WatchRounds<T> rounds;
    private final int split;
    private final Map<Tail, WatchReading<T>> readings = new LinkedHashMap<>(16, 0.75f, true);
    private @Nullable Tail tail;
    private @Nullable WatchReading<T> reading;
    private boolean cutShort;

    WatchReader(WatchRounds<T> rounds, int split) {
        this.rounds = rounds;
        this.split = split;
    }

    @Override
    public void choose(@Nullable Object part) throws Exception {
        cutShort = false;
        tail = (Tail) part;
        reading = readings.get(tail);
        if (tail != null && reading == null) {
            if (readings.size() == MAX_READINGS) {
                end(readings.keySet().iterator().next());
            }
            reading = rounds.read(tail);
            readings.put(tail, reading);
        }
    }

    @Override
    public boolean hasNext() throws Exception {
        if (reading == null) {
            return false;
        }
        if (reading.hasNext()) {
            return true;
        }
        cutShort = requireNonNull(tail).isCutShort();
        if (cutShort) {
            endAll();
        } else {
            reading.exhaust();
            end(tail);
        }
        reading = null;
        return false;
    }

    private void end(Tail ended) throws Exception {
        requireNonNull(readings.remove(ended)).close();
    }

    private void endAll() throws Exception {
        for (Tail open : List.copyOf(readings.keySet())) {
            end(open);
        }
    }

    @Override
    public @Nullable T next() throws Exception {
        return requireNonNull(reading).next();
    }

    @Override
    public boolean wasCutShort() {
        return cutShort;
    }

    @Override
    public boolean isFinished() {
        return false;
    }

    @Override
    public boolean hasPosition() {
        return reading == null || reading.hasPosition();
    }

    @Override
    public Object position() {
        return rounds.position(split);
    }

    @Override
    public @Nullable String location() {
        return reading == null ? null : reading.location();
    }

    @Override
    public void close() throws Exception {
        try (Closeable unused = rounds::readerClosed) {
            endAll();
        }
    }
}
