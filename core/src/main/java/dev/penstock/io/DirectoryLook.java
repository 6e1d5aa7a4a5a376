package dev.penstock.io;

import static java.util.Objects.requireNonNull;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** Looks at watched files again and again, and reads only those that may have changed. */
final class DirectoryLook {
    /** File systems round modification times, so a file this young may change without a sign. */
    private static final long RACY_MILLIS = 2_000;

    /** A compressed file that stays incomplete for this long is no longer being written. */
    private static final long ABANDONED_MILLIS = 60_000;

    private final FileSelection selection;
    private final Path directory;
    private final Map<String, FileSighting> settled = new HashMap<>();
    private final Map<String, Incomplete> incomplete = new HashMap<>();

    private record Incomplete(long sizeBytes, long sinceMillis, IOException cause) {}

    DirectoryLook(FileSelection selection, Path directory, List<WatchedFile> known) {
        this.selection = selection;
        this.directory = directory;
        for (WatchedFile file : known) {
            if (file.sighting().gzip()) {
                settled.put(file.sighting().name(), file.sighting());
            }
        }
    }

    /** The names that the user asked for. */
    Set<String> selectedNames() throws IOException {
        return new LinkedHashSet<>(selection.names());
    }

    /** The names that rotation may have given to these files, whether or not the user asked for them. */
    Set<String> rotatedNames(List<WatchedFile> files) throws IOException {
        Map<Path, NavigableSet<String>> listings = new HashMap<>();
        Set<String> names = new HashSet<>();
        for (WatchedFile file : files) {
            Path parent =
                    requireNonNull(directory.resolve(file.sighting().name()).getParent());
            if (!listings.containsKey(parent)) {
                listings.put(parent, list(parent));
            }
            for (String name :
                    requireNonNull(listings.get(parent)).subSet(file.stem(), file.stem() + Character.MAX_VALUE)) {
                if (file.mayRotateTo(name)) {
                    names.add(name);
                }
            }
        }
        return names;
    }

    private NavigableSet<String> list(Path parent) throws IOException {
        NavigableSet<String> names = new TreeSet<>();
        if (Files.isDirectory(parent)) {
            try (DirectoryStream<Path> entries = Files.newDirectoryStream(parent)) {
                entries.forEach(entry -> names.add(directory.relativize(entry).toString()));
            }
        }
        return names;
    }

    /** Forgets all other names. */
    void retain(Set<String> names) {
        settled.keySet().retainAll(names);
        incomplete.keySet().retainAll(names);
    }

    /** Finds the files of those names that hold some text, by name. */
    Map<String, FileSighting> look(Set<String> names, long nowMillis) throws IOException {
        Map<String, FileSighting> found = new LinkedHashMap<>();
        for (String name : names) {
            try {
                FileSighting sighting = look(name, nowMillis);
                if (sighting != null && sighting.lengthBytes() > 0) {
                    found.put(name, sighting);
                }
            } catch (NoSuchFileException e) {
                settled.remove(name);
            } catch (IOException e) {
                throw TextFile.unreadable(directory.resolve(name), e);
            }
        }
        return found;
    }

    private @Nullable FileSighting look(String name, long nowMillis) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(directory.resolve(name), BasicFileAttributes.class);
        FileSighting known = settled.get(name);
        if (known != null && known.looksLike(attributes)) {
            return known;
        }
        if (!attributes.isRegularFile() || attributes.size() == 0) {
            return null;
        }
        Incomplete stalled = incomplete.get(name);
        if (stalled != null && stalled.sizeBytes() == attributes.size()) {
            if (nowMillis - stalled.sinceMillis() >= ABANDONED_MILLIS) {
                throw stalled.cause();
            }
            return null;
        }
        try {
            FileSighting sighting = FileSighting.take(directory, name, attributes);
            if (sighting != null && (sighting.gzip() || nowMillis - sighting.modifiedMillis() > RACY_MILLIS)) {
                settled.put(name, sighting);
            }
            incomplete.remove(name);
            return sighting;
        } catch (EOFException | ZipException e) {
            incomplete.put(name, new Incomplete(attributes.size(), nowMillis, e));
            return null;
        }
    }
}
