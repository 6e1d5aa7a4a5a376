package dev.penstock.engine.window;

import dev.penstock.engine.table.Fold;
import dev.penstock.engine.table.Key;
import dev.penstock.engine.table.KeyedTable;
import dev.penstock.job.Millis;
import dev.penstock.plan.Operator;
import dev.penstock.plan.OperatorContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Combines the slices of a window, never by subtracting.
 *
 * <p>It keeps what it has combined for aligned blocks of 4, 16, 64… steps. A window of n steps is then about log n
 * tables, and an event is held about log n times. Two stacks would save a few combinations, but hold an event up to n
 * times where accumulators grow, as lists and sets do, and start over for each event that trails the watermark.
 */
final class SliceCombiner {
    private static final int FAN_OUT = 4;

    private final Slices slices;
    private final Fold fold;
    private final long stepMillis;
    private final OperatorContext context;
    private final Key key = new Key();

    /** For each length of block, the blocks by their start. */
    private final Map<Long, TreeMap<Long, KeyedTable>> blocks = new HashMap<>();

    SliceCombiner(Grid grid, Slices slices, Fold fold, OperatorContext context) {
        this.slices = slices;
        this.fold = fold;
        this.stepMillis = grid instanceof SlidingGrid sliding ? sliding.stepMillis() : Millis.LIMIT;
        this.context = context;
    }

    /** The accumulators of the events between two edges of slices. The table is only for reading. */
    KeyedTable between(long start, long end) {
        List<KeyedTable> parts = new ArrayList<>();
        int mostKeys = 0;
        for (Slice slice = slices.from(start); slice != null && slice.start() < end; ) {
            long length = longestBlock(slice.start(), start, end);
            long blockStart = length == 0 ? 0 : blockStart(slice.start(), length);
            KeyedTable part = length == 0 ? slice.table() : block(blockStart, length);
            parts.add(part);
            mostKeys = Math.max(mostKeys, part.size());
            slice = slices.from(length == 0 ? slice.end() : blockStart + length);
        }
        if (parts.size() == 1) {
            return parts.get(0);
        }
        KeyedTable combined = fold.newTable(mostKeys);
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
            block = between(start, start + length);
            level.put(start, block);
        }
        return block;
    }

    private void add(KeyedTable part, KeyedTable combined) {
        for (int slot = part.next(0); slot >= 0; slot = part.next(slot + 1)) {
            try {
                fold.combine(combined, combined.slot(key.set(part, slot)), part, slot);
            } catch (Throwable e) {
                context.failed(key.get(), Operator.NO_TIME, e);
            }
        }
    }

    /** Forgets the blocks that hold a slice, which is about to change or go. */
    void forget(Slice slice) {
        for (Map.Entry<Long, TreeMap<Long, KeyedTable>> level : blocks.entrySet()) {
            level.getValue().remove(blockStart(slice.start(), level.getKey()));
        }
    }
}
