package dev.penstock.engine.exchange;

import dev.penstock.engine.table.Key;
import dev.penstock.engine.table.KeyGroups;
import dev.penstock.operator.Barrier;
import dev.penstock.operator.Batch;
import dev.penstock.operator.Flow;
import dev.penstock.operator.Operator;
import dev.penstock.plan.Exchange;
import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One task's end of an exchange: an open batch for each receiver. A batch that finds its channel full waits here and stops
 * the task's flow, which is all there is to backpressure.
 *
 * <p>Batches leave when they are full and at the end of every step. So a queue never holds more than a few steps' work,
 * however large its items are, and no item waits for company.
 */
public final class Outlet {
    private static final int MIN_CAPACITY = 8;

    private final Lane[] lanes;
    private final Flow flow;
    private final int sender;
    private final long id;
    private final int feeds;
    private final int batchSize;
    private final boolean timed;
    private final boolean keyed;
    private long watermarkMillis = Operator.NO_TIME;
    private boolean idle;

    private static final class Lane {
        final Channel channel;
        final ArrayDeque<Batch> waiting = new ArrayDeque<>(2);

        @Nullable
        Batch open;

        int lastSize = MIN_CAPACITY / 2;

        Lane(Channel channel) {
            this.channel = channel;
        }
    }

    /** Creates the outlet of task {@code sender}, with a channel to each receiver that it is connected to. */
    public Outlet(Exchange exchange, int sender, List<Channel> channels, int batchSize, Flow flow) {
        this.lanes = new Lane[channels.size()];
        for (int i = 0; i < lanes.length; i++) {
            lanes[i] = new Lane(channels.get(i));
        }
        this.flow = flow;
        this.sender = sender;
        this.id = (long) exchange.id() << Integer.SIZE | sender;
        this.feeds = exchange.feeds();
        this.batchSize = batchSize;
        this.timed = exchange.timed();
        this.keyed = exchange.routing().function() != null;
    }

    /** Tells this outlet from all others in the job. */
    public long id() {
        return id;
    }

    /** How many exchanges feed the receivers: several, behind a merge. */
    int feeds() {
        return feeds;
    }

    /** The number of receivers. */
    public int receivers() {
        return lanes.length;
    }

    /** The receiver that owns a key group; the first, if the exchange is not keyed. */
    public int owner(int keyGroup) {
        return keyed ? KeyGroups.owner(keyGroup, lanes.length) : 0;
    }

    /** Sends an item to one receiver. */
    public void send(int receiver, Object item, long timestamp) {
        Lane lane = lanes[receiver];
        add(lane, open(lane), item, timestamp);
    }

    /** Sends an item and its key to the key's owner. */
    public void send(Key key, Object item, long timestamp) {
        Lane lane = lanes[owner(key.group())];
        Batch batch = open(lane);
        if (keyed) {
            key.copyTo(batch, batch.size);
        }
        add(lane, batch, item, timestamp);
    }

    /** Sends something that stands for many items, and so takes a place in the queue to itself. */
    public void sendAlone(int receiver, Object bulk) {
        send(receiver, bulk, Operator.NO_TIME);
        sealOpen(lanes[receiver]);
    }

    private void add(Lane lane, Batch batch, Object item, long timestamp) {
        int index = batch.size++;
        batch.items[index] = item;
        if (timed) {
            batch.timestamps[index] = timestamp;
        }
        if (batch.size == batch.items.length) {
            seal(lane, batch);
        }
    }

    private Batch open(Lane lane) {
        Batch batch = lane.open;
        if (batch == null) {
            batch = new Batch(sender, Math.min(batchSize, Math.max(MIN_CAPACITY, 2 * lane.lastSize)), timed, keyed);
            lane.open = batch;
        }
        return batch;
    }

    void watermark(long watermarkMillis) {
        if (timed) {
            this.watermarkMillis = watermarkMillis;
            signal(null, false);
        }
    }

    void idle(boolean idle) {
        sealAll();
        this.idle = idle;
        signal(null, false);
    }

    /** Seals a batch for every receiver, even an empty one, to carry the current time and perhaps a barrier or the end. */
    void signal(@Nullable Barrier barrier, boolean last) {
        for (Lane lane : lanes) {
            Batch batch = lane.open != null ? lane.open : new Batch(sender, 0, false, false);
            batch.barrier = barrier;
            batch.last = last;
            seal(lane, batch);
        }
    }

    void sealAll() {
        for (Lane lane : lanes) {
            sealOpen(lane);
        }
    }

    private void sealOpen(Lane lane) {
        if (lane.open != null) {
            seal(lane, lane.open);
        }
    }

    private void seal(Lane lane, Batch batch) {
        int size = batch.size;
        batch.watermarkMillis = watermarkMillis;
        batch.doubt = flow.doubt();
        batch.idle = idle;
        lane.open = null;
        lane.lastSize = size == 0 ? lane.lastSize : Math.max(size, lane.lastSize / 2);
        boolean behindOthers = !lane.waiting.isEmpty();
        if (behindOthers || !lane.channel.offer(batch)) {
            lane.waiting.add(batch);
            flow.stop();
            flow.hold(behindOthers ? size : 0);
        }
    }

    /** Offers the waiting batches again, and stops the flow if any are left. */
    void retry() {
        for (Lane lane : lanes) {
            while (!lane.waiting.isEmpty() && lane.channel.offer(lane.waiting.getFirst())) {
                lane.waiting.removeFirst();
                flow.hold(lane.waiting.isEmpty() ? 0 : -lane.waiting.getFirst().size);
            }
            if (!lane.waiting.isEmpty()) {
                flow.stop();
            }
        }
    }
}
