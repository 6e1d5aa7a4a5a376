package dev.penstock.benchmarks.workloads.breadth;

import dev.penstock.benchmarks.engines.PenstockEngine;
import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.harness.Contender;
import dev.penstock.benchmarks.harness.Engine;
import dev.penstock.benchmarks.harness.Metric;
import dev.penstock.benchmarks.harness.Setting;
import dev.penstock.benchmarks.harness.Throughput;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.harness.Workload;
import dev.penstock.io.Sources;
import dev.penstock.pipeline.Pipeline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Each feature on a thousand items and on millions. The keyed ones go round the nine kinds of input, each feature taking
 * every spread once and every type of key once.
 */
public final class Breadth {
    private static final long FEW = 1000;
    private static final long MANY = 20_000_000;

    /** The plain loops' maps of keys that never repeat would not fit the heap at twenty million. */
    private static final long MANY_UNIQUE = 4_000_000;

    private Breadth() {}

    public static List<Workload> workloads() {
        List<Workload> workloads = new ArrayList<>();
        Input plain = new Input(Input.KeyType.LONG, Input.Spread.UNIFORM);
        for (Feature feature : Features.STATELESS) {
            workloads.add(workload("breadth-" + feature.name(), feature, plain, MANY));
            workloads.add(workload("small-" + feature.name(), feature, plain, FEW));
        }
        int turn = 0;
        for (List<Feature> keyed : List.of(Features.AGGREGATES, Features.WINDOWS, StateFeatures.ALL, Features.JOINS)) {
            for (Feature feature : keyed) {
                for (Input.Spread spread : Input.Spread.values()) {
                    Input input = new Input(List.of(Input.KeyType.values()).get(turn++ % 3), spread);
                    long size = spread == Input.Spread.UNIQUE ? MANY_UNIQUE : MANY;
                    workloads.add(workload("breadth-" + feature.name() + "-" + input.name(), feature, input, size));
                }
                turn++;
                workloads.add(workload("small-" + feature.name(), feature, plain, FEW));
            }
        }
        return workloads;
    }

    private static Workload workload(String name, Feature feature, Input input, long size) {
        Duration briefly = Duration.ofMillis(size == FEW ? 100 : 300);
        Function<Throughput.Job, Throughput> timed = job -> new Throughput(trial -> {}, job, briefly, briefly);
        Plain plain = feature.plain();
        boolean reroutes = plain == Plain.PerItem.REBALANCE || plain == Plain.PerItem.PARTITION;
        List<Contender> contenders = new ArrayList<>(List.of(
                Contender.of(Engine.PENSTOCK, timed.apply(trial -> run(feature, input, trial)), Setting.PARALLEL_GC),
                Contender.timed(
                        Engine.JET,
                        trial -> BreadthJet.run(plain, input, trial),
                        Setting.PARALLEL_GC,
                        Setting.QUEUE_4K,
                        reroutes ? Setting.ROUND_ROBIN : Setting.ISOLATED),
                Contender.timed(
                        Engine.FLINK,
                        trial -> BreadthFlink.run(plain, input, trial),
                        Setting.PARALLEL_GC,
                        Setting.STREAMING),
                Contender.of(
                        Engine.LOOPS,
                        timed.apply(trial -> BreadthLoops.run(plain, input, trial)),
                        Setting.PARALLEL_GC)));
        // Jet's pipelines have no join of streams by time.
        contenders.removeIf(contender -> contender.engine() == Engine.JET && plain instanceof Plain.SelfJoin);
        return new Workload(name, size, List.of(Metric.rate(1.5)), contenders);
    }

    private static void run(Feature feature, Input input, Trial trial) {
        Pipeline pipeline = Pipeline.create();
        feature.job()
                .apply(pipeline.readFrom(Sources.generate(trial.size(), input::at)), input)
                .writeTo(PenstockEngine.checksum(Checksum::add));
        PenstockEngine.run(pipeline);
    }
}
