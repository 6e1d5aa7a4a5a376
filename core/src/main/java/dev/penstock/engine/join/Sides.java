package dev.penstock.engine.join;

import dev.penstock.codec.Codec;
import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import dev.penstock.engine.alarm.Alarm;
import dev.penstock.engine.state.Timeline;

/** A key with the items that it keeps of both inputs. Its alarm rings no later than the first item is due to go. */
final class Sides extends Alarm {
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

    /** The codec of a join whose left items are {@link Waiting}, or are not. */
    record SidesCodec(boolean waits) implements Codec<Object> {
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
