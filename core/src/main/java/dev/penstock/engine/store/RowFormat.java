package dev.penstock.engine.store;

import dev.penstock.codec.Codec;
import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import dev.penstock.engine.table.Fold;
import dev.penstock.engine.table.Lookahead;
import java.util.List;

/**
 * What an operator keeps for each key: some longs and perhaps an object, how that object is stored, and when it is due. By
 * default a row is one object that the job's codecs can write, and is never due.
 */
public interface RowFormat extends Codec<Object> {
    /** Rows of one object. */
    static RowFormat ofObjects() {
        return new Plain(0, true);
    }

    /** Rows that are only their keys. */
    static RowFormat ofKeys() {
        return new Plain(0, false);
    }

    /** Rows that are the accumulators of a fold. */
    static RowFormat of(Fold fold) {
        return new Plain(fold.width(), fold.width() == 0);
    }

    /** How many longs a row has. */
    default int width() {
        return 0;
    }

    /** Whether a row has an object, which is null in a new one. */
    default boolean hasObject() {
        return true;
    }

    @Override
    default void write(Object row, Encoder out) throws Exception {
        out.writeObject(row);
    }

    @Override
    default Object read(Decoder in) throws Exception {
        return in.read(Object.class);
    }

    /** The reasons for which rows can be due. */
    default List<Deadline> deadlines() {
        return List.of();
    }

    /** When a row's object is next due for one of those reasons, or {@link Deadline#NEVER}. It is asked at each update. */
    default long dueMillis(Object row, Deadline deadline) {
        return Deadline.NEVER;
    }

    /**
     * Reads the memory behind the objects of some rows that will soon be needed, so that the cache misses overlap. The store
     * has touched the objects themselves. Go one reference deeper in each loop, and return any number made of what was read.
     */
    default long touch(Lookahead rows, int count) {
        return 0;
    }

    /** A format with nothing but a size. */
    record Plain(int width, boolean hasObject) implements RowFormat {}
}
