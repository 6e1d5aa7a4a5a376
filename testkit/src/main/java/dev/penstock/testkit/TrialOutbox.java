package dev.penstock.testkit;

import static java.util.Objects.requireNonNull;

import dev.penstock.dag.Outbox;
import dev.penstock.internal.Millis;
import java.util.ArrayList;
import java.util.List;

/** The outbox of a {@link Trial}: it has the same room in each call, and records the items. */
final class TrialOutbox implements Outbox {
    /** A call may finish a small piece of work in a full outbox. */
    private static final int MAX_EXCESS = 1024;

    final List<List<Object>> output = new ArrayList<>();
    private final int room;
    private final long maxItems;
    private long items;
    private int added;

    TrialOutbox(int edges, int room, long maxItems) {
        this.room = room;
        this.maxItems = maxItems;
        while (output.size() < edges) {
            output.add(new ArrayList<>());
        }
    }

    void beginCall() {
        added = 0;
    }

    boolean wasUsed() {
        return added > 0;
    }

    @Override
    public void add(Object item) {
        count(item);
        output.forEach(edge -> edge.add(item));
    }

    @Override
    public void add(int ordinal, Object item) {
        if (ordinal < 0 || ordinal >= output.size()) {
            throw new AssertionError("The processor added to ordinal " + ordinal + ", and the harness has "
                    + output.size() + " outbound edges. Give run their number.");
        }
        count(item);
        output.get(ordinal).add(item);
    }

    private void count(Object item) {
        requireNonNull(item, "An outbox takes no null item");
        if (++items > maxItems) {
            throw new IllegalStateException(
                    "It has added far more items than it does otherwise, as when each call starts over instead of going on");
        }
        if (++added > room + MAX_EXCESS) {
            throw new AssertionError("The processor added over " + MAX_EXCESS
                    + " items to a full outbox in one call. It should return when isFull, and go on in the next call.");
        }
    }

    @Override
    public boolean isFull() {
        return added >= room;
    }

    /** Time is not recorded: {@link TestDriver} shows it, behind a {@code customTransform}. */
    @Override
    public void setTimestamp(long timestamp) {
        Millis.timestamp(timestamp);
    }

    @Override
    public void addWatermark(long watermarkMillis) {
        Millis.timestamp(watermarkMillis);
    }
}
