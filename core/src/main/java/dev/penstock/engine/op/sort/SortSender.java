package dev.penstock.engine.op.sort;

import dev.penstock.codec.CodecException;
import dev.penstock.codec.Encoder;
import dev.penstock.codec.Schema;
import dev.penstock.engine.exchange.Outlet;
import dev.penstock.engine.exchange.Sender;
import dev.penstock.engine.memory.Block;
import dev.penstock.engine.memory.ItemSizes;
import dev.penstock.engine.memory.Spill;
import dev.penstock.function.Ranked;
import dev.penstock.jit.ColdPath;
import dev.penstock.operator.OperatorContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Template: the first half of a sort, in each task that feeds it. It sorts what it has gathered into a run and sends that
 * on. Once the sort is spilling it also encodes the runs, which leaves the sort's one task only to write and merge them.
 *
 * <p>Under a limit it drops all but the first items whenever it has twice as many, and the last of those then turns most
 * later items away with one comparison.
 */
final class SortSender extends Sender {
    /** A longer run would leave the processor's caches, and its sort would hold the thread for too long. */
    private static final int MAX_RUN_ITEMS = 1 << 17;

    private static final int MIN_SURPLUS_ITEMS = 256;
    private static final int MAX_PIECE_ITEMS = 1 << 12;
    private static final int PIECE_BYTES = 1 << 18;

    /** An item's references and ranks while it is gathered and sorted. */
    private static final int SLOT_BYTES = 24;

    private final Ranked<Object> order;
    private final long limit;
    private final Spill spill;
    private final OperatorContext context;
    private final SortOperator.Pressure pressure;
    private final ItemSizes sizes = new ItemSizes(SLOT_BYTES);
    private final long maxRunBytes;
    private final long maxItems;
    private Object[] items = {};
    private long[] ranks = {};
    private int size;
    private @Nullable Object lastWanted;
    private long reportedBytes;

    SortSender(
            Ranked<Object> order,
            long limit,
            SortOperator.Pressure pressure,
            Spill spill,
            Outlet outlet,
            OperatorContext context) {
        super(outlet);
        this.order = order;
        this.limit = limit;
        this.pressure = pressure;
        this.spill = spill;
        this.context = context;
        this.maxRunBytes = spill.budgetBytes() / 3 / context.parallelism();
        this.maxItems = limit > Integer.MAX_VALUE / 8 ? MAX_RUN_ITEMS : limit + Math.max(limit, MIN_SURPLUS_ITEMS);
    }

    @Override
    public void item(Object item, long timestamp) {
        try {
            if (lastWanted != null && order.compareOrThrow(item, lastWanted) >= 0) {
                return;
            }
            append(item);
        } catch (Exception e) {
            ColdPath.report(context::failed, item, e);
            return;
        }
        if (sizes.add(item) && !fits()) {
            flush();
        } else if (size >= maxItems) {
            if (size > limit) {
                keepOnly(takeSorted());
            } else {
                flush();
            }
        }
    }

    private void append(Object item) throws Exception {
        if (size == items.length) {
            int capacity = (int) Math.min(maxItems, Math.max(16, 2L * size));
            items = Arrays.copyOf(items, capacity);
            ranks = Arrays.copyOf(ranks, capacity);
        }
        ranks[size] = order.rank(item);
        items[size++] = item;
    }

    /** The budget is shared between threads, so it is asked only when the run has grown by a good part. */
    private boolean fits() {
        long bytes = sizes.totalBytes();
        if (bytes - reportedBytes < maxRunBytes / 32) {
            return true;
        }
        reportedBytes = bytes;
        return spill.hold(bytes) && bytes < maxRunBytes;
    }

    /** Empties the buffer, and returns the items that are wanted. */
    private Object[] takeSorted() {
        Object[] sorted;
        try {
            sorted = RankSort.sort(items, ranks, size, order);
        } catch (RuntimeException e) {
            throw context.fatal(OrderCheck.failure(e));
        }
        items = new Object[items.length]; // A young array spares the collector its remembered set.
        size = 0;
        if (sorted.length < limit) {
            return sorted;
        }
        sizes.remove(sorted.length - (int) limit);
        lastWanted = sorted[(int) limit - 1];
        return Arrays.copyOf(sorted, (int) limit);
    }

    private void keepOnly(Object[] wanted) {
        try {
            for (Object item : wanted) {
                append(item);
            }
        } catch (Exception e) {
            throw context.fatal(OrderCheck.failure(e));
        }
    }

    @Override
    protected void flush() {
        if (size == 0) {
            return;
        }
        if (pressure.isSpilling) {
            sendEncoded(takeSorted());
        } else {
            sendItems(takeSorted());
        }
        sizes.reset();
        reportedBytes = 0;
        spill.hold(0);
    }

    private void sendItems(Object[] run) {
        long itemBytes = sizes.totalBytes() / run.length + 1;
        int pieceItems = (int) Math.max(1, Math.min(MAX_PIECE_ITEMS, PIECE_BYTES / itemBytes));
        for (int from = 0; from < run.length; from += pieceItems) {
            Object[] piece = Arrays.copyOfRange(run, from, Math.min(run.length, from + pieceItems));
            outlet.sendAlone(0, new RunPiece.Items(outlet.id(), from == 0, piece, itemBytes * piece.length));
        }
    }

    private void sendEncoded(Object[] run) {
        Schema schema = context.codecs().newSchema();
        Encoder out = schema.newEncoder();
        Prefetch prefetch = new Prefetch();
        List<byte[]> blocks = new ArrayList<>();
        try {
            for (int i = 0; i < run.length; i++) {
                prefetch.ahead(run, i);
                out.writeObject(run[i]);
                if (out.size() >= Block.TARGET_BYTES || i == run.length - 1) {
                    blocks.add(out.toBytes());
                    out.reset();
                }
            }
        } catch (CodecException e) {
            throw context.fatal(spill.cannotEncode(e));
        }
        for (int i = 0; i < blocks.size(); i++) {
            byte[] types = i == 0 ? schema.toBytes() : new byte[0];
            outlet.sendAlone(
                    0, new RunPiece.Encoded(outlet.id(), i == 0, i == blocks.size() - 1, types, blocks.get(i)));
        }
    }

    @Override
    public void close() {
        spill.close();
    }
}
