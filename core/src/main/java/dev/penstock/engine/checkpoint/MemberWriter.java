package dev.penstock.engine.checkpoint;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;

/**
 * Writes the tables of a member that does not supervise, so that state never travels to the one that does. Its files
 * count for nothing until the supervisor's manifest names them. They bear the number of the execution's claim, so the next
 * manifest that does not need them has them deleted.
 */
public final class MemberWriter {
    private final CheckpointDirectory directory;
    private final Path prefix;
    private final Attachments attachments;
    private List<Section> lastAttached = List.of();
    private long files;

    /** Creates the writer of one member in the execution that has claimed a manifest. */
    public MemberWriter(CheckpointDirectory directory, Manifest claimed, long execution, int member) {
        this.directory = directory;
        Path own = directory.dataFile(execution, execution);
        this.prefix = own.resolveSibling(own.getFileName() + "-m" + member + "n");
        this.attachments = new Attachments(directory.disk, claimed);
    }

    /** Makes tables durable, and returns them with their places instead of their contents. */
    public List<EncodedTable> write(List<EncodedTable> tables) throws IOException {
        Path file = prefix.resolveSibling(prefix.getFileName().toString() + ++files);
        List<EncodedTable> changed = new ArrayList<>(tables);
        changed.removeIf(table -> table.blocks().isEmpty());
        Iterator<Section> written = changed.isEmpty()
                ? Collections.emptyIterator()
                : DataFile.write(directory.disk, file, changed).iterator();
        lastAttached = new ArrayList<>();
        attachments.copy(tables, file, lastAttached);
        Iterator<Section> attached = lastAttached.iterator();
        List<EncodedTable> stored = new ArrayList<>();
        for (EncodedTable table : tables) {
            Section section = table.attachment() != null
                    ? attached.next()
                    : table.blocks().isEmpty() ? null : written.next();
            stored.add(EncodedTable.storedAt(section, table.stage(), table.table(), table.task(), table.whole()));
        }
        return stored;
    }

    /** Says that the last tables that were written are part of a durable checkpoint. */
    public void published() {
        attachments.published(lastAttached);
    }
}
