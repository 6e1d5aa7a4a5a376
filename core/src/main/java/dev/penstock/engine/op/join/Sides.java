package dev.penstock.engine.op.join;

import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import dev.penstock.engine.store.Deadline;
import dev.penstock.engine.store.RowFormat;
import dev.penstock.engine.store.Timeline;
import java.util.List;
import java.util.function.ToLongFunction;

/** The row of a streaming join: the items that one key keeps of both inputs. */
final class Sides {
    /** Holds {@link Waiting} items in a join that must know which found a partner, and otherwise the items themselves. */
    final Timeline left = new Timeline();

    final Timeline right = new Timeline();

    /** A left item, and whether it has been part of a pair. */
    static final class Waiting {
        final Object item;
        boolean matched;

        Waiting(Object item, boolean matched) {
            this.item = item;
            this.matched = matched;
        }

        static Object itemOf(Object stored) {
            return stored instanceof Waiting waiting ? waiting.item : stored;
        }
    }

    /**
     * The rows of one join.
     *
     * @param waits whether the left items are {@link Waiting}
     * @param expiry gives the time at which a row's first item is due to go
     */
    record Format(boolean waits, ToLongFunction<Sides> expiry) implements RowFormat {
        @Override
        public List<Deadline> deadlines() {
            return List.of(Deadline.EXPIRY);
        }

        @Override
        public long dueMillis(Object row, Deadline deadline) {
            return expiry.applyAsLong((Sides) row);
        }

        @Override
        public void write(Object row, Encoder out) {
            Timeline.Cursor left = ((Sides) row).left.all();
            for (Timeline.Node node; (node = left.next()) != null; ) {
                out.writeObject(Waiting.itemOf(node.value()));
                out.writeVarLong(node.time());
                out.writeBoolean(node.value() instanceof Waiting waiting && waiting.matched);
            }
            out.writeObject(null);
            Timeline.Cursor right = ((Sides) row).right.all();
            for (Timeline.Node node; (node = right.next()) != null; ) {
                out.writeObject(node.value());
                out.writeVarLong(node.time());
            }
            out.writeObject(null);
        }

        @Override
        public Object read(Decoder in) {
            Sides sides = new Sides();
            for (Object item; (item = in.readObject()) != null; ) {
                long time = in.readVarLong();
                boolean matched = in.readBoolean();
                sides.left.add(time, waits ? new Waiting(item, matched) : item);
            }
            for (Object item; (item = in.readObject()) != null; ) {
                sides.right.add(in.readVarLong(), item);
            }
            return sides;
        }
    }
}
