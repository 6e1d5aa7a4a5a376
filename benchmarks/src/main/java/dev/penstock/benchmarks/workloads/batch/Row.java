package dev.penstock.benchmarks.workloads.batch;

import dev.penstock.benchmarks.input.Seeded;
import dev.penstock.benchmarks.input.Timed;

/** A row of an export: three numbers and some text. */
public record Row(long timeMillis, long key, long value, String note) implements Timed {
    private static final String TEXT =
            "Deliver to the side entrance before noon, and ring twice; the lift is out of order.";

    /** A row whose other fields follow from its index. The note has 24 to 55 characters. */
    static Row of(long index, long key) {
        long bits = Seeded.mix(~index);
        int start = (int) (bits >>> 60);
        return new Row(
                index, key, Seeded.low(bits, 10_000), TEXT.substring(start, start + 24 + (int) (bits >>> 40 & 31)));
    }
}
