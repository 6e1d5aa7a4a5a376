package dev.penstock.io.watch;

import static java.util.Objects.requireNonNull;

import dev.penstock.io.watch.Listing.Entry;
import dev.penstock.io.watch.Tail.Place;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.ZipException;

/**
 * Matches one listing with the tails. A tail keeps the file with its identity, if that still starts with its text. Failing
 * that it takes its rotated copy. What is left is new, unless it may be a copy whose original is about to go.
 */
final class Look {
    /** File systems round modification times, so a file this young may change without a sign. */
    private static final long RACY_MILLIS = 2_000;

    /** How long a finished copy waits for its original to be truncated or removed; longer if it is slow to sync. */
    private static final long COPY_GRACE_MILLIS = 5_000;

    private static final long SYNCED_BYTES_PER_MILLI = 10_000;

    /** How long before a file's last line a copy that lacks this line may have been made. */
    private static final long COPY_AGE_MILLIS = 60_000;

    private final Listing listing;
    private final Descriptors descriptors;
    private final Strangers strangers;
    private final long nowMillis;
    private final Map<String, Entry> unclaimed = new LinkedHashMap<>();
    private boolean complete = true;

    Look(Listing listing, Descriptors descriptors, Strangers strangers, long nowMillis) {
        this.listing = listing;
        this.descriptors = descriptors;
        this.strangers = strangers;
        this.nowMillis = nowMillis;
        listing.entries().stream()
                .sorted(Comparator.comparingInt(entry -> entry.name().length())) // Originals before their copies.
                .forEachOrdered(entry -> unclaimed.put(entry.key(), entry));
    }

    /** Whether every file that may hold unread lines has its tail. */
    boolean isComplete() {
        return complete;
    }

    Map<String, Entry> unclaimed() {
        return unclaimed;
    }

    /** Returns the tails that are left without a file. */
    List<Tail> claimByIdentity(List<Tail> tails) throws IOException {
        for (Tail tail : tails) {
            if (tail.place == Place.LISTED && listing.withKey(tail.sighting().key()) == null) {
                tail.place = Place.SOUGHT;
                tail.exhausted = false;
            }
        }
        List<Tail> lost = new ArrayList<>();
        for (Tail tail : longestFirst(tails)) {
            Entry entry = unclaimed.get(tail.sighting().key());
            if (entry == null || mayBeReused(tail, entry) || !keeps(tail, entry)) {
                tail.place = tail.place == Place.LISTED ? Place.SOUGHT : tail.place;
                lost.add(tail);
            }
        }
        return lost;
    }

    /** Whether the identity may have passed to another file, which the tail's text would not show. */
    private boolean mayBeReused(Tail tail, Entry entry) {
        Sighting before = tail.sighting();
        if (tail.place == Place.GONE) {
            return !before.looksLike(entry);
        }
        return before.lengthBytes() == 0
                && !descriptors.holds(tail)
                && !entry.names().contains(before.name());
    }

    private boolean keeps(Tail tail, Entry entry) throws IOException {
        Sighting before = tail.sighting();
        String name = entry.names().contains(before.name()) ? before.name() : entry.name();
        if (tail.place == Place.LISTED && tail.settled && !tail.cutShort && before.looksLike(entry)) {
            claim(tail, before.named(name), entry);
            return true;
        }
        OpenFile file = descriptors.of(tail, name);
        if (file == null) {
            complete = false; // Renamed just now. It must not pass for a new file.
            unclaimed.remove(entry.key());
            return false;
        }
        Sighting now;
        try {
            now = file.sight(name, entry.sizeBytes(), entry.modifiedMillis());
        } catch (EOFException | ZipException e) {
            if (before.gzip() && entry.sizeBytes() > before.sizeBytes() && file.startsWith(before.digest())) {
                complete = false; // A further member is being appended.
                claim(tail, before.named(name), entry);
                return true;
            }
            now = null;
        }
        if (now == null || now.lengthBytes() < before.lengthBytes() || !file.startsWith(before.digest())) {
            tail.links = tail.links.isEmpty() && entry.names().contains(before.name()) ? entry.names() : tail.links;
            descriptors.release(tail);
            return false;
        }
        claim(tail, now, entry);
        return true;
    }

    private void claim(Tail tail, Sighting file, Entry entry) {
        unclaimed.remove(entry.key());
        tail.seenAs(file);
        tail.place = Place.LISTED;
        tail.links = entry.names();
        tail.lastSeenMillis = nowMillis;
        tail.ending = false;
        tail.settled = file.gzip() || nowMillis - file.modifiedMillis() > RACY_MILLIS;
    }

    private void move(Tail tail, Sighting file, Entry entry) throws IOException {
        descriptors.release(tail);
        claim(tail, file, entry);
        descriptors.of(tail);
    }

    /** For files whose identities have all changed, as on another machine. */
    void claimByPath(List<Tail> lost) throws IOException {
        for (Tail tail : lost) {
            Entry entry = listing.named(tail.sighting().name());
            Sighting file =
                    entry != null && unclaimed.containsKey(entry.key()) ? strangers.sight(entry, nowMillis) : null;
            if (file != null && strangers.startsWith(file, tail.sighting().digest())) {
                move(tail, file, requireNonNull(entry));
            }
        }
    }

    void claimCopies(List<Tail> lost) throws IOException {
        Map<String, List<Entry>> byOriginal = new HashMap<>();
        for (Entry entry : lost.isEmpty() ? List.<Entry>of() : unclaimed.values()) {
            for (String original : originalsOf(entry)) {
                byOriginal
                        .computeIfAbsent(original, unused -> new ArrayList<>())
                        .add(entry);
            }
        }
        List<Tail> tails = longestFirst(lost);
        for (boolean whole : List.of(true, false)) {
            for (Tail tail : tails) {
                if (tail.place != Place.LISTED && tail.sighting().lengthBytes() > 0) {
                    claimCopy(tail, byOriginal, whole);
                }
            }
        }
    }

    /** The order in which tails choose files, since a shorter text may be the start of a longer one. */
    private static List<Tail> longestFirst(List<Tail> tails) {
        return tails.stream()
                .sorted(Comparator.comparingLong(tail -> -tail.sighting().lengthBytes()))
                .toList();
    }

    private void claimCopy(Tail tail, Map<String, List<Entry>> byOriginal, boolean whole) throws IOException {
        for (String name : tail.names()) {
            for (Entry entry : byOriginal.getOrDefault(name, List.of())) {
                Sighting file = unclaimed.containsKey(entry.key()) ? strangers.sight(entry, nowMillis) : null;
                if (file != null
                        && (whole ? strangers.startsWith(file, tail.sighting().digest()) : isCutCopy(file, tail))) {
                    move(tail, file, entry);
                    return;
                }
            }
        }
    }

    /**
     * Whether the text was seen to grow between its copying to this file and its truncation. The text is gone, so either
     * the two were compared before, or this file must be older than the text's last line. A later one only shares a header.
     */
    private boolean isCutCopy(Sighting file, Tail tail) {
        Sighting before = tail.sighting();
        Entry original = listing.named(before.name());
        long olderMillis = before.modifiedMillis() - file.modifiedMillis();
        return original != null
                && original.key().equals(before.key())
                && file.lengthBytes() > 0
                && file.lengthBytes() < before.lengthBytes()
                && (file.digest().equals(tail.copy) || (olderMillis > 0 && olderMillis <= COPY_AGE_MILLIS))
                && before.digest().head().startsWith(file.digest().head());
    }

    /** Adds a tail for each new file. {@code adopted} maps the keys of wanted files outside the selection to first names. */
    void admit(List<Tail> tails, Map<String, String> adopted) throws IOException {
        List<Entry> wanted = unclaimed.values().stream()
                .filter(entry -> entry.selected() || adopted.containsKey(entry.key()))
                .toList();
        Map<String, List<Tail>> byName = new HashMap<>();
        if (!wanted.isEmpty()) {
            tails.stream().filter(tail -> tail.place == Place.LISTED).forEach(tail -> index(tail, byName));
        }
        for (Entry entry : wanted) {
            Sighting file = strangers.sight(entry, nowMillis);
            strangers.requireNotAbandoned(entry, nowMillis);
            if (file == null || mayBeCopy(file, entry, byName)) {
                complete &= file != null && file.lengthBytes() == 0;
                continue;
            }
            Tail tail = new Tail(adopted.getOrDefault(entry.key(), file.name()), file, file.modifiedMillis(), 0, 0);
            move(tail, file, entry);
            tails.add(tail);
            index(tail, byName);
        }
    }

    private boolean mayBeCopy(Sighting file, Entry entry, Map<String, List<Tail>> byName) throws IOException {
        long graceMillis = COPY_GRACE_MILLIS + file.lengthBytes() / SYNCED_BYTES_PER_MILLI;
        if (file.lengthBytes() > 0 && strangers.unchangedMillis(entry, nowMillis) >= graceMillis) {
            return false;
        }
        String head = file.digest().head();
        for (String name : originalsOf(entry)) {
            for (Tail tail : byName.getOrDefault(name, List.of())) {
                Digest known = tail.sighting().digest();
                // A compressed file is the end of the line: nothing is rotated from it but by renaming.
                if (!tail.sighting().gzip()
                        && (head.startsWith(known.head()) || known.head().startsWith(head))) {
                    OpenFile original = descriptors.of(tail);
                    if (original != null && original.startsWith(file.digest())) {
                        tail.copy = file.digest();
                        return true;
                    }
                    if (original == null || !original.startsWith(known)) {
                        return true; // Rotated just now; the next look can tell.
                    }
                }
            }
        }
        return false;
    }

    private static Set<String> originalsOf(Entry entry) {
        Set<String> originals = new LinkedHashSet<>();
        entry.names().forEach(name -> originals.addAll(RotatedNames.originals(name)));
        return originals;
    }

    private static void index(Tail tail, Map<String, List<Tail>> byName) {
        for (String name : tail.names()) {
            if (name.equals(tail.firstName()) || tail.links.contains(name)) {
                byName.computeIfAbsent(name, unused -> new ArrayList<>()).add(tail);
            }
        }
    }
}
