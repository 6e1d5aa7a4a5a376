package dev.penstock.engine.checkpoint;

import dev.penstock.storage.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The checkpoint's copies of the files that operators attach. Each is a data file with one section and no index. */
final class Attachments {
    private final Disk disk;

    /** By stage and name, the copies that the last manifest holds. */
    private final Map<List<String>, Section> kept = new HashMap<>();

    private final List<Path> unpublished = new ArrayList<>();
    private boolean links = true;

    Attachments(Disk disk, Manifest claimed) {
        this.disk = disk;
        published(claimed.sections());
    }

    /** Adds a section for each attached file, copying the new ones beside {@code dataFile}. Returns the bytes copied. */
    long copy(List<EncodedTable> tables, Path dataFile, List<Section> sections) throws IOException {
        unpublished.clear();
        long bytes = 0;
        for (EncodedTable table : tables) {
            Path source = table.attachment();
            if (source != null) {
                Section section = kept.get(List.of(table.stage(), table.table()));
                if (section == null) {
                    String name = dataFile.getFileName() + "-" + unpublished.size();
                    unpublished.add(dataFile.resolveSibling(name));
                    disk.delete(dataFile.resolveSibling(name)); // A failed attempt at this number may have left it.
                    linkOrCopy(source, dataFile.resolveSibling(name));
                    section = new Section(table.stage(), table.table(), table.task(), name, 0, 0, 0, disk.size(source));
                    bytes += section.bytes();
                }
                sections.add(section);
            }
        }
        return bytes;
    }

    /**
     * An attached file never changes, so within one file system a second name serves as its copy. One failure ends all
     * linking: a sync that has failed may seem to succeed when it is repeated on the same file.
     */
    private void linkOrCopy(Path source, Path copy) throws IOException {
        if (links) {
            try {
                disk.link(source, copy);
                disk.truncate(copy, disk.size(copy)); // Cuts nothing, and syncs.
                return;
            } catch (IOException e) {
                links = false;
                disk.delete(copy);
            }
        }
        DataFile.copy(disk, source, copy);
    }

    /** Says which copies exist from now on. */
    void published(List<Section> sections) {
        unpublished.clear();
        kept.clear();
        for (Section section : sections) {
            if (section.table().startsWith(EncodedTable.ATTACHED)) {
                kept.put(List.of(section.stage(), section.table()), section);
            }
        }
    }

    /** Deletes the copies of a checkpoint that failed before its manifest. */
    void deleteUnpublished() throws IOException {
        for (Path copy : unpublished) {
            disk.delete(copy);
        }
    }
}
