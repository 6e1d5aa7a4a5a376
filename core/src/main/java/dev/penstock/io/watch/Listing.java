package dev.penstock.io.watch;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The selected files, the known ones, and those with a rotated name of either. Each is there once, whatever links it has. */
final class Listing {
    private final Map<String, Entry> byKey = new LinkedHashMap<>();
    private final Map<String, Entry> byName = new HashMap<>();

    /** A file and its names, of which the first is no symbolic link if any is not. */
    record Entry(String key, List<String> names, long sizeBytes, long modifiedMillis, boolean selected) {
        String name() {
            return names.get(0);
        }
    }

    Listing(Folder folder, Set<String> knownNames) throws IOException {
        List<String> selected = folder.selectedNames();
        Set<String> names = new LinkedHashSet<>(selected);
        names.addAll(knownNames);
        Set<String> others = rotatedNames(folder, names);
        others.addAll(knownNames);
        for (String name : selected) {
            others.remove(name);
            add(folder, name, true);
        }
        for (String name : others) {
            add(folder, name, false);
        }
    }

    private static Set<String> rotatedNames(Folder folder, Set<String> names) throws IOException {
        Path directory = folder.directory();
        Set<Path> parents = new LinkedHashSet<>(List.of(directory));
        names.forEach(name -> parents.add(requireNonNull(directory.resolve(name).getParent())));
        Set<String> rotated = new LinkedHashSet<>();
        for (Path parent : parents) {
            try (DirectoryStream<Path> entries = Files.newDirectoryStream(parent)) {
                for (Path entry : entries) {
                    String name = directory.relativize(entry).toString();
                    if (!names.contains(name)
                            && RotatedNames.originals(name).stream()
                                    .anyMatch(original -> names.contains(original)
                                            || (RotatedNames.isGeneration(name, original)
                                                    && folder.wouldSelect(original)))) {
                        rotated.add(name);
                    }
                }
            } catch (NoSuchFileException | NotDirectoryException e) {
                // The folder has gone, and its files with it.
            } catch (DirectoryIteratorException e) {
                throw requireNonNull(e.getCause());
            }
        }
        return rotated;
    }

    private void add(Folder folder, String name, boolean selected) throws IOException {
        Path file = folder.directory().resolve(name);
        try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            if (!attributes.isRegularFile()) {
                return;
            }
            String key = keyOf(file, attributes);
            long modifiedMillis = attributes.lastModifiedTime().toMillis();
            Entry entry = byKey.computeIfAbsent(
                    key, unused -> new Entry(key, new ArrayList<>(), attributes.size(), modifiedMillis, selected));
            boolean first = !entry.names().isEmpty()
                    && Files.isSymbolicLink(folder.directory().resolve(entry.name()));
            entry.names().add(first ? 0 : entry.names().size(), name);
            byName.put(name, entry);
        } catch (NoSuchFileException e) {
            // Gone since it was listed.
        } catch (FileSystemException e) {
            if (!Files.isRegularFile(file.getParent())) {
                throw folder.unreadable(name, e);
            }
        }
    }

    static String keyOf(Path file, BasicFileAttributes attributes) throws IOException {
        Object key = attributes.fileKey();
        return key == null ? file.toRealPath().toString() : key.toString();
    }

    @Nullable
    Entry withKey(String key) {
        return byKey.get(key);
    }

    @Nullable
    Entry named(String name) {
        return byName.get(name);
    }

    Collection<Entry> entries() {
        return byKey.values();
    }
}
