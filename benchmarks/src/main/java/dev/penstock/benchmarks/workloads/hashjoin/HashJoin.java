package dev.penstock.benchmarks.workloads.hashjoin;

import static dev.penstock.benchmarks.harness.Contender.timed;
import static dev.penstock.benchmarks.harness.Engine.JET;
import static dev.penstock.benchmarks.harness.Engine.LOOPS;
import static dev.penstock.benchmarks.harness.Engine.PENSTOCK;
import static dev.penstock.benchmarks.harness.Setting.PARALLEL_GC;
import static dev.penstock.benchmarks.harness.Setting.QUEUE_16K;
import static dev.penstock.benchmarks.harness.Setting.ROUND_ROBIN;

import dev.penstock.benchmarks.engines.Loops;
import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.harness.Contender;
import dev.penstock.benchmarks.harness.Metric;
import dev.penstock.benchmarks.harness.Workload;
import dev.penstock.benchmarks.input.Event;
import dev.penstock.benchmarks.input.Seeded;

/** Prices sales from a table of 100,000 products. One sale in eleven has no product, and is dropped. */
public final class HashJoin {
    static final int PRODUCTS = 100_000;

    record Sale(long product, long cents) {}

    private HashJoin() {}

    public static Workload workload() {
        return Workload.of(
                "hashjoin",
                20_000_000,
                Metric.rate(3),
                timed(PENSTOCK, HashJoinPenstock::run, PARALLEL_GC),
                timed(JET, HashJoinJet::run, PARALLEL_GC, QUEUE_16K, ROUND_ROBIN),
                timed(LOOPS, HashJoinLoops::run, PARALLEL_GC),
                Contender.input(trial -> Loops.generate(trial.size(), HashJoin::sale)));
    }

    /** The key is a product and the value its price in cents. */
    static Event product(long index) {
        return new Event(0, index, 1 + Seeded.low(Seeded.mix(index), 10_000));
    }

    /** The key is a product and the value a quantity. */
    static Event sale(long index) {
        long bits = Seeded.mix(index);
        return new Event(index / 1000, Seeded.high(bits, PRODUCTS + PRODUCTS / 10), 1 + Seeded.low(bits, 10));
    }

    static Sale price(Event sale, Event product) {
        return new Sale(product.key(), sale.value() * product.value());
    }

    static long fingerprint(Sale sale) {
        return Checksum.fingerprint(sale.product(), sale.cents());
    }
}
