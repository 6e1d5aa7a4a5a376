package dev.penstock.kafka;

import org.jspecify.annotations.Nullable;

/**
 * The offsets that a partition holds, from {@code first} to before {@code end}, those of open transactions included.
 *
 * @param leaderEpoch the current one; null if the log keeps no epochs
 */
record LogRange(long first, long end, @Nullable Integer leaderEpoch) {
    /** The landmark of a reader that starts at an offset. */
    Landmark startAt(long offset) {
        return new Landmark(offset, leaderEpoch, null);
    }

    @Override
    public String toString() {
        return "the offsets from " + first + " to before " + end;
    }
}
