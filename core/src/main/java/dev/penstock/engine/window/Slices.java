package dev.penstock.engine.window;

import dev.penstock.engine.table.Fold;
import dev.penstock.engine.table.Key;
import dev.penstock.engine.table.KeyedTable;
import java.util.Iterator;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The slices that hold events, in the order of time. */
final class Slices implements Iterable<Slice> {
    private final Grid grid;
    private final Fold fold;
    private final TreeMap<Long, Slice> inOrder = new TreeMap<>();

    /** Finds a slice in constant time, for input that jumps between many. */
    private final KeyedTable byStart = new KeyedTable(0, true);

    private final Key key = new Key();

    /** The next slice will probably need as much room as the one that was last removed. */
    private int expectedKeys;

    private @Nullable KeyedTable spare;

    Slices(Grid grid, Fold fold) {
        this.grid = grid;
        this.fold = fold;
    }

    /** The slice that holds a time, which is added if it is missing. */
    Slice at(long time) {
        long start = grid.sliceStart(time);
        int slot = byStart.slot(key.set(start));
        Slice slice = (Slice) byStart.value(slot);
        if (slice == null) {
            slice = new Slice(start, grid.sliceEnd(time), spare != null ? spare : fold.newTable(expectedKeys));
            spare = null;
            expectedKeys = 0;
            byStart.setValue(slot, slice);
            inOrder.put(start, slice);
        }
        return slice;
    }

    /** The first slice that starts at a time or later. */
    @Nullable
    Slice from(long time) {
        Map.Entry<Long, Slice> entry = inOrder.ceilingEntry(time);
        return entry == null ? null : entry.getValue();
    }

    @Nullable
    Slice first() {
        return from(Long.MIN_VALUE);
    }

    /** Removes a slice, whose table must not be used afterwards. */
    void remove(Slice slice) {
        inOrder.remove(slice.start());
        byStart.remove(byStart.find(key.set(slice.start())));
        expectedKeys = slice.table().size();
        spare = slice.table().recycle() ? slice.table() : null;
    }

    @Override
    public Iterator<Slice> iterator() {
        return inOrder.values().iterator();
    }
}
