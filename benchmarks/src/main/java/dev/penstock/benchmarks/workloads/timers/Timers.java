package dev.penstock.benchmarks.workloads.timers;

import static dev.penstock.benchmarks.harness.Contender.timed;
import static dev.penstock.benchmarks.harness.Engine.FLINK;
import static dev.penstock.benchmarks.harness.Engine.JET;
import static dev.penstock.benchmarks.harness.Engine.LOOPS;
import static dev.penstock.benchmarks.harness.Engine.PENSTOCK;
import static dev.penstock.benchmarks.harness.Setting.PARALLEL_GC;
import static dev.penstock.benchmarks.harness.Setting.QUEUE_4K;
import static dev.penstock.benchmarks.harness.Setting.STREAMING;

import dev.penstock.benchmarks.engines.Loops;
import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.harness.Contender;
import dev.penstock.benchmarks.harness.Metric;
import dev.penstock.benchmarks.harness.Workload;
import dev.penstock.benchmarks.input.Event;
import dev.penstock.benchmarks.input.Seeded;
import java.util.Map;

/**
 * Totals each order three seconds after its first item. An order has four items within two seconds, so its total is
 * the same in whatever order they arrive. About 75,000 orders are pending at a time.
 */
public final class Timers {
    static final long DELAY_MILLIS = 3000;
    private static final int EVENTS_PER_MILLI = 100;
    private static final int ITEMS_PER_ORDER = 4;
    private static final int ORDERS_PER_WAVE = 50_000;

    private Timers() {}

    public static Workload workload() {
        return Workload.of(
                "timers",
                10_000_000,
                Metric.rate(3),
                timed(PENSTOCK, TimersPenstock::run, PARALLEL_GC),
                timed(JET, TimersJet::run, PARALLEL_GC, QUEUE_4K),
                timed(FLINK, TimersFlink::run, PARALLEL_GC, STREAMING),
                timed(LOOPS, TimersLoops::run, PARALLEL_GC),
                Contender.input(trial -> Loops.generate(trial.size(), Timers::item)));
    }

    /** The key is an order's random id and the value a price in cents. */
    static Event item(long index) {
        long order = index / (ITEMS_PER_ORDER * ORDERS_PER_WAVE) * ORDERS_PER_WAVE + index % ORDERS_PER_WAVE;
        return new Event(index / EVENTS_PER_MILLI, Seeded.mix(order), Seeded.low(Seeded.mix(index), 10_000));
    }

    static long fingerprint(Map.Entry<Long, Long> total) {
        return Checksum.fingerprint(total.getKey(), total.getValue());
    }
}
