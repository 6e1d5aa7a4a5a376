package dev.penstock.benchmarks.workloads.cluster;

import static java.util.Objects.requireNonNull;

import dev.penstock.benchmarks.engines.TwoMembers;
import dev.penstock.benchmarks.engines.TwoMembers.Usage;
import dev.penstock.benchmarks.harness.Measurement;
import dev.penstock.benchmarks.harness.Metric;
import dev.penstock.benchmarks.harness.Sample;
import dev.penstock.benchmarks.harness.Throughput;
import dev.penstock.benchmarks.harness.Trial;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;

/** Measures a job's rate and, over the same runs, what both members together spend on each input item. */
record MemberCosts(Throughput timed) implements Measurement {
    static final List<Metric> METRICS =
            List.of(Metric.rate(3), Metric.cost("bytes sent/item", 1), Metric.cost("CPU ns/item", 1));

    @Override
    public Sample take(Trial trial) throws Exception {
        AtomicReference<Usage> atStart = new AtomicReference<>();
        AtomicLong items = new AtomicLong();
        Throughput.Job startAnew = input -> {
            timed.prepare().run(input);
            items.set(0);
            atStart.set(TwoMembers.usage());
        };
        Throughput.Job counted = input -> {
            timed.job().run(input);
            items.addAndGet(input.size());
        };
        Sample rate = new Throughput(startAnew, counted, timed.warmUp(), timed.measured()).take(trial);
        Usage before = requireNonNull(atStart.get());
        Usage after = TwoMembers.usage();
        return new Sample(
                rate.checksum(),
                List.of(
                        rate.values().get(0),
                        (after.bytesSent() - before.bytesSent()) / items.doubleValue(),
                        (after.cpuNanos() - before.cpuNanos()) / items.doubleValue()));
    }
}
