package dev.penstock.engine.seeded;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The names in a directory of a {@link SimulatedDisk}: those seen now, those that are durable, and the changes between. */
final class SimulatedDirectory {
    /** A file loses a name, gains one, or both at once. */
    private record Change(
            SimulatedFile file,
            @Nullable String oldName,
            @Nullable String newName) {
        void applyTo(Map<String, SimulatedFile> entries) {
            if (oldName != null) {
                entries.remove(oldName, file);
            }
            if (newName != null) {
                entries.put(newName, file);
            }
        }
    }

    private final Map<String, SimulatedFile> visible = new TreeMap<>();
    private final Map<String, SimulatedFile> durable = new TreeMap<>();
    private final List<Change> unsynced = new ArrayList<>();
    private final List<String> subdirectories = new ArrayList<>();

    @Nullable
    SimulatedFile find(String name) {
        return visible.get(name);
    }

    Collection<SimulatedFile> files() {
        return visible.values();
    }

    List<String> names() {
        List<String> names = new ArrayList<>(visible.keySet());
        names.addAll(subdirectories);
        Collections.sort(names);
        return Collections.unmodifiableList(names);
    }

    /** The subdirectory is durable at once, and so is the deletion of any file that had its name. */
    void addSubdirectory(String name) {
        subdirectories.add(name);
    }

    void add(String name, SimulatedFile file) {
        record(new Change(file, null, name));
    }

    void remove(String name) {
        record(new Change(requireNonNull(find(name)), name, null));
    }

    void rename(String oldName, String newName) {
        SimulatedFile file = requireNonNull(find(oldName));
        // As in POSIX, nothing happens if both are names of one file.
        if (!file.equals(find(newName))) {
            record(new Change(file, oldName, newName));
        }
    }

    private void record(Change change) {
        change.applyTo(visible);
        unsynced.add(change);
    }

    void sync() {
        unsynced.forEach(change -> change.applyTo(durable));
        unsynced.clear();
    }

    void powerCut(SplittableRandom random) {
        unsynced.removeIf(change -> random.nextBoolean());
        sync();
        subdirectories.forEach(durable::remove);
        visible.clear();
        visible.putAll(durable);
        visible.values().forEach(file -> file.powerCut(random));
    }
}
