package dev.penstock.engine.checkpoint;

import dev.penstock.engine.table.KeyGroups;
import java.nio.ByteBuffer;
import java.util.Map;

/**
 * One task's snapshot of one table, in memory.
 *
 * @param whole whether it replaces the table's earlier sections, or is read after them
 * @param blocks the encoded records by key group, or under {@link #UNKEYED}
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record EncodedTable(
        String stage, String table, int task, boolean whole, byte[] schema, Map<Integer, ByteBuffer> blocks) {
    static final int UNKEYED = KeyGroups.COUNT;
}
