package dev.penstock.engine.op.source;

import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;

/**
 * Pauses a split that runs ahead of the others. It marks the split's watermark, and allows only so many more items before the
 * others have come that far. Unlike a length of time, a number of items suits every stream.
 *
 * <p>A lead keeps state alive downstream, so that number is the split's share of a few steps' work, and a thin stream gets no
 * further ahead in time than a busy one. A split that lies in another period altogether, as the parts of a sorted file do,
 * gets far more: it could not be read in parallel otherwise.
 */
final class SplitAlignment {
    private static final int MIN_ITEMS = 1024;
    private static final int MAX_ITEMS = 500_000;
    private static final long ITEMS_PER_TASK = 65_536;

    /** A split lies in another period if it is this many of its allowances ahead. */
    private static final int APART = 16;

    /** News of other members comes late. */
    private static final int CLUSTER_ITEMS = 8 * MAX_ITEMS;

    private int allowedItems = 8 * MIN_ITEMS;
    private long itemsSinceMark;
    private long markMillis = Operator.NO_TIME;
    private long sinceFormerMarkMillis;
    private long groupItemsAtMark;

    /** The most that the split should read in one go. */
    int allowedItems() {
        return allowedItems;
    }

    void count(int items) {
        itemsSinceMark += items;
    }

    /** Whether the split, which has this watermark, must wait. */
    boolean isTooLong(long watermarkMillis, TimeBoard.Post post, OperatorContext context) {
        if (itemsSinceMark < (context.members() == 1 ? allowedItems : CLUSTER_ITEMS)) {
            return false;
        }
        long slowestMillis = post.slowestBacklogOfGroup();
        long sinceMarkMillis = markMillis == Operator.NO_TIME ? 0 : watermarkMillis - markMillis;
        if (slowestMillis >= markMillis) {
            long groupItems = post.itemsOfGroup();
            long share = ITEMS_PER_TASK * context.parallelism() * itemsSinceMark / (groupItems - groupItemsAtMark);
            allowedItems = (int) Math.max(MIN_ITEMS, Math.min(share, Math.min(MAX_ITEMS, 2 * allowedItems)));
            groupItemsAtMark = groupItems;
            sinceFormerMarkMillis = sinceMarkMillis;
            markMillis = watermarkMillis;
            itemsSinceMark = 0;
            return false;
        }
        if (slowestMillis != Operator.NO_TIME
                && (markMillis - slowestMillis) / APART > Math.max(sinceMarkMillis, sinceFormerMarkMillis)) {
            allowedItems = MAX_ITEMS;
        }
        return itemsSinceMark >= allowedItems;
    }
}
