package dev.penstock.benchmarks.workloads.sessions;

import static dev.penstock.benchmarks.harness.Contender.timed;
import static dev.penstock.benchmarks.harness.Engine.FLINK;
import static dev.penstock.benchmarks.harness.Engine.JET;
import static dev.penstock.benchmarks.harness.Engine.LOOPS;
import static dev.penstock.benchmarks.harness.Engine.PENSTOCK;
import static dev.penstock.benchmarks.harness.Setting.BATCH;
import static dev.penstock.benchmarks.harness.Setting.PARALLEL_GC;
import static dev.penstock.benchmarks.harness.Setting.QUEUE_4K;

import dev.penstock.benchmarks.engines.Loops;
import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.harness.Contender;
import dev.penstock.benchmarks.harness.Metric;
import dev.penstock.benchmarks.harness.Workload;
import dev.penstock.benchmarks.input.Event;
import dev.penstock.benchmarks.input.Seeded;
import java.time.Duration;

/**
 * Counts the events in each user's sessions. At any time 20,000 users are active, each for about 20 events and six
 * seconds. Times are multiples of 3 ms, so no two events are exactly a gap apart: engines differ on that case.
 */
public final class Sessions {
    static final Duration GAP = Duration.ofSeconds(1);
    private static final int ACTIVE_USERS = 20_000;
    private static final int EVENTS_PER_USER = 20;
    private static final int TICK_MILLIS = 3;
    private static final int EVENTS_PER_TICK = 200;

    private Sessions() {}

    public static Workload workload() {
        return Workload.of(
                "sessions",
                5_000_000,
                Metric.rate(3),
                timed(PENSTOCK, SessionsPenstock::run, PARALLEL_GC),
                timed(JET, SessionsJet::run, PARALLEL_GC, QUEUE_4K),
                timed(FLINK, SessionsFlink::run, PARALLEL_GC, BATCH),
                timed(LOOPS, SessionsLoops::run, PARALLEL_GC),
                Contender.input(trial -> Loops.generate(trial.size(), Sessions::event)));
    }

    /** The key is a user. */
    static Event event(long index) {
        long user = index / EVENTS_PER_USER + Seeded.high(Seeded.mix(index), ACTIVE_USERS);
        return new Event(index / EVENTS_PER_TICK * TICK_MILLIS, user, index);
    }

    static long fingerprint(long user, long startMillis, long endMillis, long count) {
        return Checksum.fingerprint(user, Checksum.fingerprint(startMillis, endMillis, count));
    }
}
