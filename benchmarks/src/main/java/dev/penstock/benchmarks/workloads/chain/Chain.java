package dev.penstock.benchmarks.workloads.chain;

import static dev.penstock.benchmarks.harness.Contender.timed;
import static dev.penstock.benchmarks.harness.Engine.FLINK;
import static dev.penstock.benchmarks.harness.Engine.JET;
import static dev.penstock.benchmarks.harness.Engine.LOOPS;
import static dev.penstock.benchmarks.harness.Engine.PENSTOCK;
import static dev.penstock.benchmarks.harness.Setting.BATCH;
import static dev.penstock.benchmarks.harness.Setting.ISOLATED;
import static dev.penstock.benchmarks.harness.Setting.PARALLEL_GC;
import static dev.penstock.benchmarks.harness.Setting.QUEUE_4K;

import dev.penstock.benchmarks.engines.Loops;
import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.harness.Contender;
import dev.penstock.benchmarks.harness.Metric;
import dev.penstock.benchmarks.harness.Workload;
import dev.penstock.benchmarks.input.Event;
import dev.penstock.benchmarks.input.Seeded;

/** Prices orders, keeps the three quarters that are large, and adds tax. */
public final class Chain {
    /** An order at its net price. */
    public record Order(long customer, long cents) {}

    /** What a customer owes for an order. */
    public record Invoice(long customer, long cents, long taxCents) {}

    private Chain() {}

    public static Workload workload() {
        return Workload.of(
                "chain",
                60_000_000,
                Metric.rate(5),
                timed(PENSTOCK, ChainPenstock::run, PARALLEL_GC),
                timed(JET, ChainJet::run, PARALLEL_GC, QUEUE_4K, ISOLATED),
                timed(FLINK, ChainFlink::run, PARALLEL_GC, BATCH),
                timed(LOOPS, ChainLoops::run, PARALLEL_GC),
                Contender.input(trial -> Loops.generate(trial.size(), Chain::event)));
    }

    /** The key is a customer and the value a quantity. */
    static Event event(long index) {
        long bits = Seeded.mix(index);
        return new Event(index / 1000, Seeded.high(bits, 1_000_000), 1 + Seeded.low(bits, 100));
    }

    static Order price(Event event) {
        return new Order(event.key(), event.value() * 199);
    }

    static boolean isLarge(Order order) {
        return order.cents() >= 5000;
    }

    static Invoice addTax(Order order) {
        return new Invoice(order.customer(), order.cents(), order.cents() / 5);
    }

    static long fingerprint(Invoice invoice) {
        return Checksum.fingerprint(invoice.customer(), invoice.cents(), invoice.taxCents());
    }
}
