package dev.penstock.engine.op.sort;

/** Sorted items lie anywhere in memory. Touching several at once lets their cache misses overlap. */
final class Prefetch {
    private static final int ITEMS = 16;

    @SuppressWarnings("UnusedVariable") // It keeps the compiler from dropping the loads.
    private int touched;

    /** Call it for each index in turn, before using that item. */
    void ahead(Object[] items, int index) {
        if (index % ITEMS == 0) {
            int count = 0;
            for (int i = Math.min(items.length, index + ITEMS) - 1; i >= index; i--) {
                count += items[i] instanceof Prefetch ? 1 : 0;
            }
            touched = count;
        }
    }
}
