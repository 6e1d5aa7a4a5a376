package dev.penstock.engine.table;

/**
 * Estimates the heap that one table takes. Its arrays are known. The objects of its keys and rows are measured on a
 * sample whenever the input has grown by a quarter, and are taken to grow with the input in between.
 */
public final class Footprint {
    private static final int SAMPLED_ROWS = 2048;

    /** A table that may grow within this many insertions counts with the arrays of twice its size that it then needs. */
    private static final int GROWTH_MARGIN = 1024;

    private long inputs;
    private long inputsAtSample;
    private double bytesPerInput;

    /** The bytes of the table, which has taken this many more items or rows since the last call. */
    public long after(long moreInputs, KeyedTable table) {
        inputs += moreInputs;
        if (table.hasObjects() && inputs > inputsAtSample + inputsAtSample / 4) {
            inputsAtSample = inputs;
            bytesPerInput = objectBytes(table) / inputs;
        }
        return arrayBytes(table) + (long) (bytesPerInput * (double) inputs);
    }

    /** The bytes of a table without the objects that it refers to. */
    public static long arrayBytes(KeyedTable table) {
        long bytes = 8L * table.words.length + 4L * table.keys.length + 4L * table.values.length;
        return table.headroom() < GROWTH_MARGIN ? 3 * bytes : bytes;
    }

    /** Neighbouring slots are a fair sample, since a hash has placed them. */
    private static double objectBytes(KeyedTable table) {
        HeapSize sizes = new HeapSize();
        long bytes = 0;
        int rows = 0;
        for (int slot = table.next(0); slot >= 0 && rows < SAMPLED_ROWS; slot = table.next(slot + 1), rows++) {
            Object value = table.hasValues ? table.value(slot) : null;
            bytes += value == null ? 0 : sizes.of(value);
            bytes += table.words[slot * table.stride + 1] == Key.OBJECT ? sizes.of(table.keys[slot]) : 0;
        }
        return rows == 0 ? 0 : (double) bytes * table.size / rows;
    }

    /** Starts on another empty table. */
    public void reset() {
        inputs = 0;
        inputsAtSample = 0;
        bytesPerInput = 0;
    }
}
