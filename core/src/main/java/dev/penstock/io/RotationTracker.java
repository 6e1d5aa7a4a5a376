package dev.penstock.io;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/**
 * Follows texts through renames, copies, truncation and compression.
 *
 * <p>Each round gives every known text at most one file that continues it: the same file if it can, else any that is
 * left. A text with no file is kept for a while, since it may be between two names. A file that no text claims is new,
 * unless all that it holds is the start of another file: then it may be a copy, whose original is about to be truncated
 * or deleted. A directory cannot be seen all at once, so a file must seem new in two rounds running.
 */
final class RotationTracker {
    private static final long FORGET_AFTER_MILLIS = 60_000;

    /** How long a file with an unrelated name is suspected of being a copy. One with a rotated name always is. */
    private static final long COPY_GRACE_MILLIS = 2_000;

    private final Path directory;
    private final DirectoryLook look;
    private final List<Text> texts = new ArrayList<>();
    private Map<FileSighting, Long> unclaimedSinceMillis = Map.of();

    /** A text and whether it has a file now. */
    static final class Text {
        WatchedFile file;
        boolean present = true;
        long lastSeenMillis;

        /** Whether the file as sighted holds no further whole line. */
        boolean exhausted;

        Text(WatchedFile file, long nowMillis) {
            this.file = file;
            this.lastSeenMillis = nowMillis;
        }

        boolean mayHaveLines() {
            return present && !exhausted && file.offset() < sighting().lengthBytes();
        }

        FileSighting sighting() {
            return file.sighting();
        }
    }

    RotationTracker(FileSelection selection, Path directory, List<WatchedFile> known, long nowMillis) {
        this.directory = directory;
        this.look = new DirectoryLook(selection, directory, known);
        known.forEach(file -> texts.add(new Text(file, nowMillis)));
    }

    List<Text> texts() {
        return texts;
    }

    /** Brings the texts up to date with the directory. */
    void update(long nowMillis) throws IOException {
        Set<String> newBefore = new HashSet<>();
        findNew(nowMillis).forEach(file -> newBefore.add(file.name()));
        if (!newBefore.isEmpty()) {
            for (FileSighting file : findNew(nowMillis)) {
                if (newBefore.contains(file.name())) {
                    texts.add(new Text(WatchedFile.unread(file), nowMillis));
                }
            }
        }
        texts.removeIf(text -> nowMillis - text.lastSeenMillis > FORGET_AFTER_MILLIS);
    }

    private List<FileSighting> findNew(long nowMillis) throws IOException {
        Set<String> selected = look.selectedNames();
        Set<String> names = new LinkedHashSet<>(selected);
        texts.forEach(text -> names.add(text.sighting().name()));
        NavigableMap<String, FileSighting> unclaimed = new TreeMap<>(look.look(names, nowMillis));
        List<Text> lost = claimSameFiles(unclaimed, nowMillis);
        if (!lost.isEmpty()) {
            Set<String> rotated =
                    look.rotatedNames(lost.stream().map(text -> text.file).toList());
            rotated.removeAll(names);
            names.addAll(rotated);
            unclaimed.putAll(look.look(rotated, nowMillis));
            claimOtherFiles(lost, unclaimed, nowMillis);
        }
        look.retain(names);
        unclaimed.keySet().retainAll(selected);
        return withoutCopies(new ArrayList<>(unclaimed.values()), nowMillis);
    }

    /** Lets each text keep its file, if that was only appended to. Returns the other texts. */
    private List<Text> claimSameFiles(Map<String, FileSighting> unclaimed, long nowMillis) throws IOException {
        List<Text> lost = new ArrayList<>();
        for (Text text : texts) {
            FileSighting file = unclaimed.get(text.sighting().name());
            if (text.present
                    && file != null
                    && file.key().equals(text.sighting().key())
                    && file.continues(text.sighting(), directory)) {
                claim(text, file, unclaimed, nowMillis);
            } else {
                text.present = false;
                lost.add(text);
            }
        }
        return lost;
    }

    /** How a file can be the one that holds a lost text, from the most to the least convincing. */
    private enum Evidence {
        RENAMED,
        SAME_NAME,
        SAME_CONTENT,
        /** The text was seen to grow between its copying and its truncation. */
        SHORTER_COPY
    }

    private void claimOtherFiles(List<Text> lost, NavigableMap<String, FileSighting> unclaimed, long nowMillis)
            throws IOException {
        NavigableMap<String, List<FileSighting>> byHead = new TreeMap<>();
        unclaimed.values().forEach(file -> index(file, byHead));
        for (Evidence evidence : Evidence.values()) {
            for (Text text : lost) {
                Collection<FileSighting> candidates = evidence == Evidence.SHORTER_COPY
                        ? List.copyOf(unclaimed
                                .subMap(text.file.stem(), text.file.stem() + Character.MAX_VALUE)
                                .values())
                        : startingLike(text.sighting(), byHead);
                for (FileSighting file : candidates) {
                    if (!text.present && unclaimed.containsKey(file.name()) && holds(file, text.file, evidence)) {
                        claim(text, file, unclaimed, nowMillis);
                    }
                }
            }
        }
    }

    private boolean holds(FileSighting file, WatchedFile text, Evidence evidence) throws IOException {
        FileSighting before = text.sighting();
        return switch (evidence) {
            case RENAMED -> file.key().equals(before.key()) && file.continues(before, directory);
            case SAME_NAME -> file.name().equals(before.name()) && file.continues(before, directory);
            case SAME_CONTENT -> file.continues(before, directory);
            case SHORTER_COPY ->
                text.mayRotateTo(file.name())
                        && file.lengthBytes() < before.lengthBytes()
                        && before.fingerprint()
                                .head()
                                .startsWith(file.fingerprint().head());
        };
    }

    private static void claim(Text text, FileSighting file, Map<String, FileSighting> unclaimed, long nowMillis) {
        unclaimed.remove(file.name());
        if (!file.equals(text.sighting())) {
            text.file = text.file.seenAs(file);
            text.exhausted = false;
        }
        text.present = true;
        text.lastSeenMillis = nowMillis;
    }

    private List<FileSighting> withoutCopies(List<FileSighting> unclaimed, long nowMillis) throws IOException {
        if (unclaimed.isEmpty()) {
            return unclaimed;
        }
        NavigableMap<String, List<FileSighting>> byHead = new TreeMap<>();
        Map<String, WatchedFile> known = new HashMap<>();
        for (Text text : texts) {
            if (text.present) {
                index(text.sighting(), byHead);
                known.put(text.sighting().name(), text.file);
            }
        }
        unclaimed.forEach(file -> index(file, byHead));
        List<FileSighting> fresh = new ArrayList<>();
        Map<FileSighting, Long> sinceMillis = new HashMap<>();
        for (FileSighting file : unclaimed) {
            long since = unclaimedSinceMillis.getOrDefault(file, nowMillis);
            sinceMillis.put(file, since);
            if (!isCopy(file, startingLike(file, byHead), known, nowMillis - since)) {
                fresh.add(file);
            }
        }
        unclaimedSinceMillis = sinceMillis;
        return fresh;
    }

    private boolean isCopy(FileSighting file, List<FileSighting> others, Map<String, WatchedFile> known, long ageMillis)
            throws IOException {
        for (FileSighting other : others) {
            WatchedFile text = known.get(other.name());
            boolean suspect = text == null
                    ? FileSighting.isRotatedName(file.name(), other.name())
                    : text.mayRotateTo(file.name()) || ageMillis < COPY_GRACE_MILLIS;
            if (suspect && other.continues(file, directory)) {
                return true;
            }
        }
        return false;
    }

    private static void index(FileSighting file, Map<String, List<FileSighting>> byHead) {
        byHead.computeIfAbsent(file.fingerprint().head(), head -> new ArrayList<>())
                .add(file);
    }

    private static List<FileSighting> startingLike(FileSighting file, NavigableMap<String, List<FileSighting>> byHead) {
        String head = file.fingerprint().head();
        List<FileSighting> files = new ArrayList<>();
        byHead.subMap(head, head + Character.MAX_VALUE).values().forEach(files::addAll);
        return files;
    }
}
