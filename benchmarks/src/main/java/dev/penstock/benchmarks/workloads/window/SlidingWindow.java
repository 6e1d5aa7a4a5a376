package dev.penstock.benchmarks.workloads.window;

import static dev.penstock.benchmarks.harness.Contender.timed;
import static dev.penstock.benchmarks.harness.Engine.FLINK;
import static dev.penstock.benchmarks.harness.Engine.JET;
import static dev.penstock.benchmarks.harness.Engine.LOOPS;
import static dev.penstock.benchmarks.harness.Engine.PENSTOCK;
import static dev.penstock.benchmarks.harness.Setting.PANES;
import static dev.penstock.benchmarks.harness.Setting.PARALLEL_GC;
import static dev.penstock.benchmarks.harness.Setting.QUEUE_4K;
import static dev.penstock.benchmarks.harness.Setting.STREAMING;

import dev.penstock.benchmarks.engines.Loops;
import dev.penstock.benchmarks.harness.Contender;
import dev.penstock.benchmarks.harness.Metric;
import dev.penstock.benchmarks.harness.Workload;
import dev.penstock.benchmarks.input.Event;
import dev.penstock.benchmarks.input.Seeded;
import java.time.Duration;

/** Counts the events of 10,000 keys in 10 s windows that slide by 2 s, at 500,000 events a second of event time. */
public final class SlidingWindow {
    static final Duration SIZE = Duration.ofSeconds(10);
    static final Duration STEP = Duration.ofSeconds(2);
    static final int EVENTS_PER_MILLI = 500;
    private static final int KEYS = 10_000;

    private SlidingWindow() {}

    public static Workload workload() {
        return Workload.of(
                "window",
                24_000_000,
                Metric.rate(8),
                timed(PENSTOCK, SlidingWindowPenstock::run, PARALLEL_GC),
                timed(JET, SlidingWindowJet::run, PARALLEL_GC, QUEUE_4K),
                timed(FLINK, SlidingWindowFlink::run, PARALLEL_GC, STREAMING, PANES),
                timed(LOOPS, SlidingWindowLoops::run, PARALLEL_GC),
                Contender.input(trial -> Loops.generate(trial.size(), SlidingWindow::event)));
    }

    static Event event(long index) {
        return new Event(index / EVENTS_PER_MILLI, Seeded.high(Seeded.mix(index), KEYS), index);
    }
}
