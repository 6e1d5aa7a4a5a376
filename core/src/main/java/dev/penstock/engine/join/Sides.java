package dev.penstock.engine.join;

import dev.penstock.codec.Codec;
import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import dev.penstock.engine.alarm.Alarm;
import dev.penstock.engine.state.Timeline;

/** A key with the items that it keeps of both inputs. Its alarm rings no later than the first item is due to go. */
final class Sides extends Alarm {
    static final Codec<Object> CODEC = new SidesCodec();

    /** Holds {@link Waiting} items. */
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
    }

    private record SidesCodec() implements Codec<Object> {
        @Override
        public void write(Object row, Encoder out) {
            Timeline.Cursor left = ((Sides) row).left.all();
            for (Timeline.Node node; (node = left.next()) != null; ) {
                out.writeObject(((Waiting) node.value()).item);
                out.writeVarLong(node.time());
                out.writeBoolean(((Waiting) node.value()).matched);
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
                sides.left.add(in.readVarLong(), new Waiting(item, in.readBoolean()));
            }
            for (Object item; (item = in.readObject()) != null; ) {
                sides.right.add(in.readVarLong(), item);
            }
            return sides;
        }
    }
}
