package dev.penstock.engine.op.process;

import static java.util.Objects.requireNonNull;

import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import dev.penstock.operator.Operator;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value with a TTL, or an accumulator. */
final class Single extends Cell {
    private final boolean isAccumulator;

    @Nullable
    Object value;

    long expiry = Operator.NO_TIME;

    /** The accumulators of merged sessions. They wait for a handle, since after a restore only that knows the aggregate. */
    List<Object> uncombined = List.of();

    Single(boolean isAccumulator) {
        this.isAccumulator = isAccumulator;
    }

    void set(Object value, long expiry) {
        this.value = value;
        this.expiry = Math.max(this.expiry, expiry);
    }

    @Override
    boolean hasVisible(long now) {
        return expiry > now;
    }

    @Override
    long expire(long reached) {
        return expiry > reached ? expiry : NEVER;
    }

    @Override
    Cell merge(Cell later) {
        Single other = (Single) later;
        if (isAccumulator) {
            uncombined = uncombined.isEmpty() ? new ArrayList<>() : uncombined;
            uncombined.add(requireNonNull(other.value));
            uncombined.addAll(other.uncombined);
        } else {
            value = other.value;
        }
        expiry = Math.max(expiry, other.expiry);
        return this;
    }

    @Override
    long touch() {
        return value instanceof Cell ? 0 : expiry;
    }

    @Override
    void write(Encoder out) {
        writeExpiry(expiry, out);
        out.writeObject(value);
        out.writeVarLong(uncombined.size());
        uncombined.forEach(out::writeObject);
    }

    @Override
    void read(Decoder in) {
        expiry = readExpiry(in);
        value = in.read(Object.class);
        for (long left = in.readVarLong(); left > 0; left--) {
            uncombined = uncombined.isEmpty() ? new ArrayList<>() : uncombined;
            uncombined.add(in.read(Object.class));
        }
    }
}
