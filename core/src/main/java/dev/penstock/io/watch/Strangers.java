package dev.penstock.io.watch;

import java.io.EOFException;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** What is known of listed files that no tail has. It is kept from look to look, so that each is read once. */
final class Strangers {
    /** A compressed file that stays incomplete for this long is no longer being written. */
    private static final long ABANDONED_MILLIS = 60_000;

    private final Folder folder;
    private final Map<String, Stranger> byKey = new HashMap<>();

    private record Stranger(
            Listing.Entry entry,
            long sinceMillis,
            @Nullable Sighting sighting,
            @Nullable IOException fault) {}

    Strangers(Folder folder) {
        this.folder = folder;
    }

    /** Null if the file has changed its name or shrunk since it was listed, or is incomplete. */
    @Nullable
    Sighting sight(Listing.Entry entry, long nowMillis) throws IOException {
        Stranger known = byKey.get(entry.key());
        if (known != null && known.entry().equals(entry)) {
            return known.sighting();
        }
        byKey.remove(entry.key());
        try (OpenFile file = OpenFile.open(folder, entry.name(), entry.key())) {
            Sighting sighting =
                    file == null ? null : file.sight(entry.name(), entry.sizeBytes(), entry.modifiedMillis());
            if (sighting != null) {
                byKey.put(entry.key(), new Stranger(entry, nowMillis, sighting, null));
            }
            return sighting;
        } catch (EOFException | ZipException e) {
            byKey.put(entry.key(), new Stranger(entry, nowMillis, null, e));
            return null;
        }
    }

    /** For how long the file has been as it was last sighted. */
    long unchangedMillis(Listing.Entry entry, long nowMillis) {
        Stranger known = byKey.get(entry.key());
        return known == null ? 0 : nowMillis - known.sinceMillis();
    }

    void requireNotAbandoned(Listing.Entry entry, long nowMillis) throws IOException {
        Stranger known = byKey.get(entry.key());
        if (known != null && known.fault() != null && unchangedMillis(entry, nowMillis) >= ABANDONED_MILLIS) {
            throw folder.unreadable(entry.name(), known.fault());
        }
    }

    boolean startsWith(Sighting file, Digest start) throws IOException {
        if (file.lengthBytes() <= start.lengthBytes() || !file.digest().head().startsWith(start.head())) {
            return file.digest().equals(start);
        }
        try (OpenFile open = OpenFile.open(folder, file.name(), file.key())) {
            if (open == null) {
                byKey.remove(file.key()); // Or it would pass for a new file in this look.
            }
            return open != null && open.startsWith(start);
        }
    }

    void retain(Set<String> keys) {
        byKey.keySet().retainAll(keys);
    }
}
