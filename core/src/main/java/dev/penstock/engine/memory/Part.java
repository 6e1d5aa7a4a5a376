package dev.penstock.engine.memory;

import java.util.List;

/**
 * All spilled records of some keys, each side's in the order written.
 *
 * @param depth how often the keys have been divided: 1 for a key group
 * @param oneKey whether all records have one key, so that dividing them again would not help
 */
public record Part(int depth, boolean oneKey, List<List<Block>> sides) {
    public long bytes(int side) {
        long bytes = 0;
        for (Block block : sides.get(side)) {
            bytes += block.length();
        }
        return bytes;
    }

    boolean isEmpty() {
        for (List<Block> blocks : sides) {
            if (!blocks.isEmpty()) {
                return false;
            }
        }
        return true;
    }
}
