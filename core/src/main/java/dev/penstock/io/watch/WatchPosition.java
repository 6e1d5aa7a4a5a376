package dev.penstock.io.watch;

import dev.penstock.codec.StoredName;
import dev.penstock.io.Split;
import dev.penstock.io.WatchSource;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The position of a {@link WatchSource}. Stored in checkpoints.
 *
 * @param seenMillis the latest modification time among the files that were read or passed over, which tells a later rotated
 *     file from an old one when no file is known; null in the checkpoints of the first release
 */
@StoredName("io.WatchPosition")
public record WatchPosition(
        List<WatchedFile> files, @Nullable Long seenMillis) {
    /** Before the first look, every rotated file is an old one. */
    static final long BEFORE_FIRST_LOOK = Long.MAX_VALUE;

    static @Nullable Long seenMillisOf(List<Split> splits) {
        long leastMillis = BEFORE_FIRST_LOOK;
        for (Split split : splits) {
            Long millis = ((WatchPosition) split.position()).seenMillis();
            if (millis == null) {
                return null;
            }
            leastMillis = Math.min(leastMillis, millis);
        }
        return leastMillis;
    }

    static List<WatchedFile> filesOf(List<Split> splits) {
        return splits.stream()
                .flatMap(split -> ((WatchPosition) split.position()).files().stream())
                .toList();
    }

    /** As {@code checkpoint inspect} shows it. */
    @Override
    public String toString() {
        StringJoiner text = new StringJoiner("; ").setEmptyValue("no file yet");
        for (WatchedFile file : files) {
            text.add(file.sighting().name() + " line " + (file.lineEnds() + 1) + " (byte " + file.offset() + ")");
        }
        return text.toString();
    }
}
