package dev.penstock.benchmarks.workloads.breadth;

import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.input.Generator;
import dev.penstock.benchmarks.input.Seeded;
import dev.penstock.benchmarks.input.Timed;
import java.util.Locale;

/** The items of a job, and how they are keyed. */
public record Input(KeyType type, Spread spread) implements Generator<Input.Item> {
    /** Times are multiples of 3 ms, so that none are exactly a session's gap apart. */
    public record Item(long timeMillis, long index, long id, long value) implements Timed {}

    /** A key of two fields. */
    public record Account(int branch, long number) {}

    enum KeyType {
        LONG,
        STRING,
        RECORD
    }

    enum Spread {
        /** 50,000 keys. */
        UNIFORM,
        /** A million keys, where each power of two is as likely as the next. */
        SKEWED,
        UNIQUE
    }

    @Override
    public Item at(long index) {
        long bits = Seeded.mix(index);
        long id = switch (spread) {
            case UNIFORM -> Seeded.high(bits, 50_000);
            case SKEWED -> bits >>> (44 + Seeded.low(bits, 20));
            case UNIQUE -> index;
        };
        return new Item(index / 300 * 3, index, id, bits >>> 4 & 0xFFFFF);
    }

    Object key(Item item) {
        return switch (type) {
            case LONG -> item.id;
            case STRING -> "customer/eu-west/" + item.id;
            case RECORD -> new Account((int) (item.id % 1000), item.id / 1000);
        };
    }

    static long fingerprint(Object key, long result) {
        return Checksum.fingerprint(key.hashCode(), result);
    }

    String name() {
        return (spread + "-" + type).toLowerCase(Locale.ROOT);
    }
}
