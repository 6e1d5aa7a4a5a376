package dev.penstock.engine.checkpoint;

import dev.penstock.storage.CheckpointStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * Puts the tables of one process into the store, so that state never travels between members. Changed tables share one
 * data file. Each attached file is copied once, however many checkpoints hold it. None of this counts until a {@link
 * CheckpointWriter} names it in a manifest.
 */
public final class TableWriter {
    private final CheckpointStore store;

    /** By stage and name, the copies of attached files that the last manifest holds. */
    private final Map<List<String>, Section> kept = new HashMap<>();

    private final List<String> unpublished = new ArrayList<>();
    private List<Section> lastSections;

    /** Creates a writer for the execution that has claimed a manifest. */
    public TableWriter(CheckpointDirectory directory, Manifest claimed) {
        this.store = directory.store;
        this.lastSections = claimed.sections();
        published();
    }

    /** Stores the tables that are not stored yet, and returns all with their places instead of their contents. */
    public List<EncodedTable> write(List<EncodedTable> tables, String file) throws IOException {
        unpublished.clear();
        unpublished.add(file);
        List<EncodedTable> changed = new ArrayList<>(tables);
        changed.removeIf(table -> table.blocks().isEmpty());
        Iterator<Section> written = DataFile.write(store, file, changed).iterator();
        List<EncodedTable> stored = new ArrayList<>();
        lastSections = new ArrayList<>();
        for (EncodedTable table : tables) {
            Path attachment = table.attachment();
            Section section = attachment != null
                    ? attach(table, attachment, file)
                    : table.blocks().isEmpty() ? table.stored() : written.next();
            stored.add(EncodedTable.storedAt(section, table.stage(), table.table(), table.task(), table.whole()));
            if (section != null) {
                lastSections.add(section);
            }
        }
        return stored;
    }

    /** The copy of an attached file is a data file with one section and no index. */
    private Section attach(EncodedTable table, Path source, String dataFile) throws IOException {
        Section section = kept.get(List.of(table.stage(), table.table()));
        if (section != null) {
            return section;
        }
        String name = dataFile + "-" + (unpublished.size() - 1);
        unpublished.add(name);
        return new Section(table.stage(), table.table(), table.task(), name, 0, 0, 0, store.putFile(name, source));
    }

    /** Says that the last tables that were written are part of a durable checkpoint. */
    public void published() {
        unpublished.clear();
        kept.clear();
        for (Section section : lastSections) {
            if (section.isAttached()) {
                kept.put(List.of(section.stage(), section.table()), section);
            }
        }
    }

    /** Gives a full disk its space back, after a checkpoint has failed before its manifest. */
    void deleteAfter(IOException failure) {
        try {
            for (String name : unpublished) {
                store.delete(name);
            }
        } catch (IOException e) {
            failure.addSuppressed(e);
        }
    }
}
