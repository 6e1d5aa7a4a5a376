package dev.penstock.engine.op.process;

import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import dev.penstock.engine.store.Timeline;
import dev.penstock.operator.Operator;

/** The elements of an ordered list. */
final class SortedCell extends Cell {
    private static final int MIN_ADDS_BETWEEN_SWEEPS = 16;

    final Timeline timeline = new Timeline();

    /** No less than the number of elements. */
    private long added;

    private long sweepsAtAdded = MIN_ADDS_BETWEEN_SWEEPS;

    /** Also sweeps as the list doubles, in case the next sweep waits for an element from far in the future. */
    void add(long time, Object value, long expiry, long reached) {
        if (expiry != NEVER && added >= sweepsAtAdded) {
            expire(reached);
        }
        timeline.add(time, value, expiry);
        added++;
    }

    @Override
    boolean hasVisible(long now) {
        return timeline.latestExpiry() > now;
    }

    @Override
    long expire(long reached) {
        long next = timeline.expire(reached);
        added = 0;
        for (Timeline.Cursor nodes = timeline.all(); nodes.next() != null; ) {
            added++;
        }
        sweepsAtAdded = 2 * added + MIN_ADDS_BETWEEN_SWEEPS;
        return next;
    }

    @Override
    Cell merge(Cell later) {
        SortedCell into = ((SortedCell) later).added > added ? (SortedCell) later : this;
        Timeline.Cursor nodes = (into == this ? (SortedCell) later : this).timeline.all();
        for (Timeline.Node node; (node = nodes.next()) != null; ) {
            into.add(node.time(), node.value(), node.expiry, Operator.NO_TIME);
        }
        return into;
    }

    @Override
    long touch() {
        return timeline.touch();
    }

    @Override
    void write(Encoder out) {
        Timeline.Cursor nodes = timeline.all();
        for (Timeline.Node node; (node = nodes.next()) != null; ) {
            out.writeObject(node.value());
            out.writeVarLong(node.time());
            writeExpiry(node.expiry, out);
        }
        out.writeObject(null);
    }

    @Override
    void read(Decoder in) {
        for (Object value; (value = in.readObject()) != null; ) {
            add(in.readVarLong(), value, readExpiry(in), Operator.NO_TIME);
        }
    }
}
