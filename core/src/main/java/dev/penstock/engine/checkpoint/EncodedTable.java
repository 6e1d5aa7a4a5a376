package dev.penstock.engine.checkpoint;

import dev.penstock.engine.table.KeyGroups;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One task's snapshot of one table, in memory.
 *
 * @param whole whether it replaces the table's earlier sections, or is read after them
 * @param blocks the encoded records by key group; those from {@link #UNKEYED} on are read by every task
 * @param attachment if not null, the table is this file of the task's machine, and has no blocks
 * @param stored if not null, a {@link TableWriter} has written the table there, and it has no blocks
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record EncodedTable(
        String stage,
        String table,
        int task,
        boolean whole,
        byte[] schema,
        Map<Integer, ByteBuffer> blocks,
        @Nullable Path attachment,
        @Nullable Section stored) {
    /** What the name of a table starts with if it is an attached file. */
    static final String ATTACHED = "file:";

    static final int UNKEYED = KeyGroups.COUNT;

    /** A table that a {@link TableWriter} has written to a section, or to none if it is empty. */
    public static EncodedTable storedAt(
            @Nullable Section section, String stage, String table, int task, boolean whole) {
        return new EncodedTable(stage, table, task, whole, new byte[0], Map.of(), null, section);
    }
}
