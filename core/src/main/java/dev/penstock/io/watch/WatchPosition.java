package dev.penstock.io.watch;

import dev.penstock.codec.StoredName;
import dev.penstock.io.Split;
import dev.penstock.io.WatchSource;
import java.util.List;
import java.util.StringJoiner;

/** The position of a {@link WatchSource}. Stored in checkpoints. */
@StoredName("io.WatchPosition")
public record WatchPosition(List<WatchedFile> files) {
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
