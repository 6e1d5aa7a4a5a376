package dev.penstock.benchmarks.workloads.dedup;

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

/** Keeps each user's first click on each advertisement. There are 200,000 users, and each is shown 32 advertisements. */
public final class Dedup {
    private static final int USERS = 200_000;
    private static final int ADS = 100_000;
    private static final int ADS_PER_USER = 32;

    private Dedup() {}

    public static Workload workload() {
        return Workload.of(
                "dedup",
                5_000_000,
                Metric.rate(3),
                timed(PENSTOCK, DedupPenstock::run, PARALLEL_GC),
                timed(JET, DedupJet::run, PARALLEL_GC, QUEUE_4K),
                timed(FLINK, DedupFlink::run, PARALLEL_GC, STREAMING),
                timed(LOOPS, DedupLoops::run, PARALLEL_GC),
                Contender.input(trial -> Loops.generate(trial.size(), Dedup::click)));
    }

    /** The key is a user and the value an advertisement. */
    static Event click(long index) {
        long bits = Seeded.mix(index);
        long user = Seeded.high(bits, USERS);
        long ad = Seeded.high(Seeded.mix(user * ADS_PER_USER + Seeded.low(bits, ADS_PER_USER)), ADS);
        return new Event(index / 1000, user, ad);
    }

    /** Leaves out the time, since which of two equal clicks comes first depends on the schedule. */
    static long fingerprint(Event click) {
        return Checksum.fingerprint(click.key(), click.value());
    }
}
