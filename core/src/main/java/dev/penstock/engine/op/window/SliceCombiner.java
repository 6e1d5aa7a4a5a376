package dev.penstock.engine.op.window;

import dev.penstock.engine.store.Span;
import dev.penstock.engine.store.Spans;
import dev.penstock.engine.table.Fold;
import dev.penstock.engine.table.Key;
import dev.penstock.engine.table.KeyedTable;
import dev.penstock.internal.Millis;
import dev.penstock.operator.OperatorContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Combines the slices of a window, never by subtracting.
 *
 * <p>It keeps what it has combined for aligned blocks of 4, 16, 64… steps. A window of n steps is then about log n
 * tables, and an event is held about log n times. Two stacks would save a few combinations, but hold an event up to n
 * times where accumulators grow, as lists and sets do, and start over for each event that trails the watermark.
 */
final class SliceCombiner {
    private static final int FAN_OUT = 4;

    private final Spans slices;
    private final Fold fold;
    private final long stepMillis;
    private final OperatorContext context;
    private final Key key = new Key();

    /** For each length of block, the blocks by their start. */
    private final Map<Long, TreeMap<Long, KeyedTable>> blocks = new HashMap<>();

    /** The table of the last window that had several parts. */
    private @Nullable KeyedTable window;

    private int windowKeys;

    SliceCombiner(Grid grid, Spans slices, Fold fold, OperatorContext context) {
        this.slices = slices;
        this.fold = fold;
        this.stepMillis = grid instanceof SlidingGrid sliding ? sliding.stepMillis() : Millis.LIMIT;
        this.context = context;
    }

    /** The accumulators of a window. The table is only for reading, and only until {@link #release}. */
    KeyedTable window(long start, long end) {
        List<KeyedTable> parts = partsBetween(start, end);
        if (parts.size() == 1) {
            return parts.get(0);
        }
        window = combine(parts, window != null ? window : fold.newTable(Math.max(windowKeys, mostKeys(parts))));
        windowKeys = window.size();
        return window;
    }

    /** Says that a window has been read. */
    void release() {
        if (window != null && window.size() > 0 && !window.recycle()) {
            window = null;
        }
    }

    private List<KeyedTable> partsBetween(long start, long end) {
        List<KeyedTable> parts = new ArrayList<>();
        for (Span slice = slices.from(start); slice != null && slice.start() < end; ) {
            long length = longestBlock(slice.start(), start, end);
            long blockStart = length == 0 ? 0 : blockStart(slice.start(), length);
            parts.add(length == 0 ? slice.store() : block(blockStart, length));
            slice = slices.from(length == 0 ? slice.end() : blockStart + length);
        }
        return parts;
    }

    private static int mostKeys(List<KeyedTable> parts) {
        int most = 0;
        for (KeyedTable part : parts) {
            most = Math.max(most, part.size());
        }
        return most;
    }

    private KeyedTable combine(List<KeyedTable> parts, KeyedTable combined) {
        for (KeyedTable part : parts) {
            add(part, combined);
        }
        return combined;
    }

    /** The length of the longest block around a time that is a proper part of the range, or 0. */
    private long longestBlock(long time, long start, long end) {
        long longest = 0;
        for (long length = FAN_OUT * stepMillis; length < end - start; length *= FAN_OUT) {
            long blockStart = blockStart(time, length);
            longest = blockStart >= start && blockStart + length <= end ? length : longest;
        }
        return longest;
    }

    private static long blockStart(long time, long length) {
        return time - Math.floorMod(time, length);
    }

    private KeyedTable block(long start, long length) {
        TreeMap<Long, KeyedTable> level = blocks.computeIfAbsent(length, absent -> new TreeMap<>());
        KeyedTable block = level.get(start);
        if (block == null) {
            List<KeyedTable> parts = partsBetween(start, start + length);
            block = parts.size() == 1 ? parts.get(0) : combine(parts, fold.newTable(mostKeys(parts)));
            level.put(start, block);
        }
        return block;
    }

    private void add(KeyedTable part, KeyedTable combined) {
        for (int slot = part.next(0); slot >= 0; slot = part.next(slot + 1)) {
            try {
                fold.combine(combined, combined.slot(key.set(part, slot)), part, slot);
            } catch (Throwable e) {
                context.failed(key.get(), e);
            }
        }
    }

    /** Forgets the blocks that hold a slice, which is about to change or go. */
    void forget(Span slice) {
        for (Map.Entry<Long, TreeMap<Long, KeyedTable>> level : blocks.entrySet()) {
            level.getValue().remove(blockStart(slice.start(), level.getKey()));
        }
    }
}
