package dev.penstock.engine.checkpoint;

/**
 * Where one task's snapshot of one table lies in a data file: an index, and then a block for each key group.
 *
 * @param stage the {@link StateId#id} of the table's stage
 */
public record Section(
        String stage, String table, int task, String file, long offset, int indexBytes, int indexChecksum, long bytes) {
    /** Whether this is the copy of an attached file, which has a data file to itself. */
    boolean isAttached() {
        return table.startsWith(EncodedTable.ATTACHED);
    }
}
