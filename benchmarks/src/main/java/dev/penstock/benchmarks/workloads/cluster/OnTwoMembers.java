package dev.penstock.benchmarks.workloads.cluster;

import static dev.penstock.benchmarks.harness.Setting.PARALLEL_GC;
import static dev.penstock.benchmarks.harness.Setting.QUEUE_16K;
import static dev.penstock.benchmarks.harness.Setting.QUEUE_4K;
import static dev.penstock.benchmarks.harness.Setting.TWO_MEMBERS;

import dev.penstock.benchmarks.harness.Contender;
import dev.penstock.benchmarks.harness.Engine;
import dev.penstock.benchmarks.harness.Measurement;
import dev.penstock.benchmarks.harness.Setting;
import dev.penstock.benchmarks.harness.Throughput;
import dev.penstock.benchmarks.harness.Workload;
import dev.penstock.benchmarks.workloads.dedup.Dedup;
import dev.penstock.benchmarks.workloads.window.SlidingWindow;
import dev.penstock.benchmarks.workloads.wordcount.WordCount;
import java.time.Duration;
import java.util.List;

/** The family {@code cluster}. Neither engine takes checkpoints. */
public final class OnTwoMembers {
    /** A member's compiler shares its one core with the job, so both engines need longer to warm up. */
    private static final Duration WARM_UP = Duration.ofSeconds(7);

    private static final Duration MEASURED = Duration.ofSeconds(2);

    private OnTwoMembers() {}

    public static List<Workload> workloads() {
        return List.of(
                of(WordCount.workload(), 24_000_000, PARALLEL_GC, QUEUE_16K),
                of(SlidingWindow.workload(), 48_000_000, PARALLEL_GC, QUEUE_4K),
                of(Dedup.workload(), 5_000_000, PARALLEL_GC, QUEUE_4K));
    }

    private static Workload of(Workload single, long size, Setting jetCollector, Setting jetQueues) {
        Measurement penstock = measurementOf(single, Engine.PENSTOCK);
        return new Workload(
                "cluster-" + single.name(),
                size,
                MemberCosts.METRICS,
                List.of(
                        Contender.of(Engine.PENSTOCK, penstock, TWO_MEMBERS, PARALLEL_GC),
                        Contender.of(
                                Engine.JET, measurementOf(single, Engine.JET), TWO_MEMBERS, jetCollector, jetQueues)));
    }

    private static Measurement measurementOf(Workload workload, Engine engine) {
        Throughput single = (Throughput) workload.contenders().stream()
                .filter(contender -> contender.engine() == engine)
                .findFirst()
                .orElseThrow()
                .measurement();
        return new MemberCosts(new Throughput(single.prepare(), single.job(), WARM_UP, MEASURED));
    }
}
