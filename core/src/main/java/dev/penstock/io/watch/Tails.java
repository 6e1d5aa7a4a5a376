package dev.penstock.io.watch;

import static java.util.Objects.requireNonNull;

import dev.penstock.io.watch.Listing.Entry;
import dev.penstock.io.watch.Tail.Place;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The texts of a folder, brought up to date look by look. During a look, no other call may be made. */
public final class Tails implements Closeable {
    private static final long FORGET_AFTER_MILLIS = 60_000;

    /** A folder cannot be seen all at once, so a copy that one look missed is sought for this long. */
    private static final long SEEK_MILLIS = 500;

    /** Among files of the same age, app.log.2 precedes app.log.1 and app.log. */
    private static final Comparator<Tail> OLDEST_FIRST = Comparator.comparingLong(Tail::ageMillis)
            .thenComparing(tail -> tail.family)
            .thenComparing(tail -> tail.sighting().name(), Comparator.reverseOrder());

    private final Folder folder;
    private final Descriptors descriptors;
    private final Strangers strangers;
    private final List<Tail> tails;

    /** The first names of files that were written and rotated out of the selection unseen, by key. */
    private final Map<String, String> adopted = new HashMap<>();

    /** The files outside the selection that earlier looks passed over. */
    private Set<Entry> history = Set.of();

    /** See {@link WatchPosition#seenMillis}. */
    private @Nullable Long seenMillis;

    private boolean restoring = true;
    private boolean complete = true;

    /** Goes on from the tails that a checkpoint holds. */
    public Tails(Folder folder, List<Tail> saved, @Nullable Long seenMillis, int splits, long nowMillis) {
        this.seenMillis = seenMillis;
        this.folder = folder;
        this.descriptors = new Descriptors(folder, splits);
        this.strangers = new Strangers(folder);
        this.tails = new ArrayList<>(saved);
        saved.forEach(tail -> tail.lastSeenMillis = nowMillis);
    }

    /** The tails, with those whose files went lately. */
    public List<Tail> all() {
        return tails;
    }

    @Nullable
    Long seenMillis() {
        return seenMillis;
    }

    /** Whether the last look could account for every file that may hold unread lines. */
    public boolean isComplete() {
        return complete;
    }

    /** Looks at the folder, and returns the tails that may have lines, the oldest first. No bytes may be open. */
    public List<Tail> look(long nowMillis) throws IOException {
        Map<String, Long> writtenMillis = new HashMap<>();
        Set<String> names = new LinkedHashSet<>();
        for (Tail tail : tails) {
            names.addAll(tail.names());
            if (tail.place != Place.GONE) {
                writtenMillis.merge(tail.firstName(), tail.sighting().modifiedMillis(), Math::max);
            }
        }
        Look look = new Look(new Listing(folder, names), descriptors, strangers, nowMillis);
        List<Tail> lost = look.claimByIdentity(tails);
        if (lost.stream().anyMatch(tail -> tail.place == Place.SOUGHT)) {
            // A listing that began after a file went is sure to hold the copy that was made before.
            look = new Look(new Listing(folder, names), descriptors, strangers, nowMillis);
            lost = look.claimByIdentity(tails);
        }
        for (Tail tail : lost) {
            if (descriptors.holds(tail) && !followHeld(tail, nowMillis)) {
                descriptors.release(tail);
            }
        }
        if (restoring && lost.size() == tails.size()) {
            look.claimByPath(lost);
        }
        look.claimCopies(lost.stream()
                .filter(tail ->
                        tail.place == Place.SOUGHT || !complete || nowMillis - tail.lastSeenMillis <= SEEK_MILLIS)
                .toList());
        if (seenMillis == null && tails.isEmpty()) {
            reportUndated(look);
        }
        adoptGenerations(look, lost, writtenMillis);
        settleUnlisted(lost, look, nowMillis);
        look.admit(tails, adopted);
        noteSeen(look);
        strangers.retain(look.unclaimed().keySet());
        history = new HashSet<>(look.unclaimed().values());
        complete = look.isComplete();
        restoring = false;
        tails.forEach(tail -> tail.cutShort = false);
        return tails.stream()
                .filter(tail -> tail.place != Place.GONE && !tail.exhausted && tail.hasUnreadBytes())
                .sorted(OLDEST_FIRST)
                .toList();
    }

    /** Takes files outside the selection that rotation has made since the last look, of lines that no tail has seen. */
    private void adoptGenerations(Look look, List<Tail> lost, Map<String, Long> writtenMillis) {
        adopted.keySet().retainAll(look.unclaimed().keySet());
        long newestMillis = writtenMillis.values().stream().max(Long::compare).orElseGet(this::firstUnseenMillis);
        for (Entry entry : look.unclaimed().values()) {
            if (!entry.selected() && !history.contains(entry)) {
                for (String original : RotatedNames.originals(entry.name())) {
                    long sinceMillis = writtenMillis.getOrDefault(
                            original, folder.wouldSelect(original) ? newestMillis : Long.MAX_VALUE);
                    if (entry.modifiedMillis() >= sinceMillis && RotatedNames.isGeneration(entry.name(), original)) {
                        adopted.putIfAbsent(entry.key(), original);
                    }
                }
            }
        }
        for (Tail tail : lost) {
            Entry entry = look.unclaimed().get(tail.sighting().key());
            if (entry != null
                    && tail.place == Place.SOUGHT
                    && tail.sighting().lengthBytes() == 0
                    && RotatedNames.originals(entry.name()).contains(tail.firstName())) {
                adopted.putIfAbsent(entry.key(), tail.firstName());
            }
        }
    }

    private long firstUnseenMillis() {
        return seenMillis == null || seenMillis == WatchPosition.BEFORE_FIRST_LOOK ? Long.MAX_VALUE : seenMillis + 1;
    }

    private void noteSeen(Look look) {
        long latestMillis = firstUnseenMillis() == Long.MAX_VALUE ? Long.MIN_VALUE : firstUnseenMillis() - 1;
        for (Tail tail : tails) {
            latestMillis = Math.max(latestMillis, tail.sighting().modifiedMillis());
        }
        for (Entry entry : look.unclaimed().values()) {
            if (!entry.selected() && !adopted.containsKey(entry.key())) {
                latestMillis = Math.max(latestMillis, entry.modifiedMillis());
            }
        }
        seenMillis = latestMillis;
    }

    /** The checkpoint tells nothing of the past, so a rotated file may be new, or as old as the job's first start. */
    private void reportUndated(Look look) {
        for (Entry entry : look.unclaimed().values()) {
            if (!entry.selected()
                    && RotatedNames.originals(entry.name()).stream().anyMatch(folder::wouldSelect)) {
                warn("The rotated file " + folder.directory().resolve(entry.name())
                        + " is not read, since the checkpoint does not tell whether it was written while the job was"
                        + " down. To have it read, give it a name that the job watches.");
            }
        }
    }

    private void settleUnlisted(List<Tail> lost, Look look, long nowMillis) throws IOException {
        Set<String> rotated = new HashSet<>(); // What an empty file gained is in a new generation, if it has one.
        for (Entry entry : restoring ? look.unclaimed().values() : List.<Entry>of()) {
            if (entry.selected() || adopted.containsKey(entry.key())) {
                rotated.addAll(RotatedNames.originals(entry.name()));
            }
        }
        Set<Tail> forgotten = new HashSet<>();
        for (Tail tail : lost) {
            if (tail.place == Place.LISTED) {
                continue;
            }
            boolean held = descriptors.holds(tail);
            boolean goesOn = tail.sighting().lengthBytes() == 0 && rotated.contains(tail.firstName());
            if (!held && !goesOn && tail.place != Place.GONE) {
                reportLoss(tail);
            }
            tail.place = held ? Place.HELD : Place.GONE;
            if (nowMillis - tail.lastSeenMillis >= FORGET_AFTER_MILLIS) {
                if (held && tail.hasUnreadBytes() && !(tail.ending && tail.exhausted)) {
                    tail.ending = true;
                    tail.exhausted = false;
                } else {
                    descriptors.release(tail);
                    forgotten.add(tail);
                }
            }
        }
        tails.removeIf(forgotten::contains);
    }

    /** Returns whether the open file still holds the text. */
    private boolean followHeld(Tail tail, long nowMillis) throws IOException {
        OpenFile file = requireNonNull(descriptors.of(tail));
        Sighting before = tail.sighting();
        Sighting now = before.gzip() ? before : file.sight(before.name(), file.sizeBytes(), before.modifiedMillis());
        if (now == null
                || (before.gzip() ? file.sizeBytes() < before.sizeBytes() : !file.startsWith(before.digest()))) {
            return false;
        }
        if (!now.equals(before)) {
            tail.seenAs(now);
            tail.lastSeenMillis = nowMillis;
            tail.ending = false;
        }
        tail.exhausted |= !tail.hasUnreadBytes();
        return true;
    }

    private void reportLoss(Tail tail) {
        if (tail.hasUnreadBytes() || restoring) {
            long bytes = tail.sighting().lengthBytes() - tail.offset();
            String message = "The watched file "
                    + folder.directory().resolve(tail.sighting().name())
                    + " was deleted, truncated or moved away "
                    + (restoring ? "while the job was down" : "before it was read")
                    + (bytes > 0 ? ". At least " + bytes + " bytes" : ". Any lines") + " after line " + tail.lineEnds()
                    + " are lost. Keep rotated files in their folder until they are read.";
            warn(message);
        }
    }

    private static void warn(String message) {
        System.getLogger("dev.penstock").log(System.Logger.Level.WARNING, message);
    }

    /** Opens a tail's text at an offset, or past the hole that may precede its first line. It takes no descriptor. */
    public TailBytes open(Tail tail, long offset, boolean isFirstLine) throws IOException {
        TailBytes bytes = new TailBytes(tail, offset, descriptors, folder);
        if (isFirstLine) {
            bytes.skipHole();
        }
        return bytes;
    }

    @Override
    public void close() throws IOException {
        descriptors.close();
    }
}
