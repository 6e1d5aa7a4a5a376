package dev.penstock.benchmarks.workloads.nexmark;

import dev.penstock.benchmarks.engines.Loops;
import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.harness.Contender;
import dev.penstock.benchmarks.harness.Engine;
import dev.penstock.benchmarks.harness.Metric;
import dev.penstock.benchmarks.harness.Setting;
import dev.penstock.benchmarks.harness.Throughput;
import dev.penstock.benchmarks.harness.Workload;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A workload for each query without checkpoints, and one with. */
public final class Nexmark {
    private Nexmark() {}

    public static List<Workload> workloads() {
        List<Workload> workloads = new ArrayList<>();
        for (Query query : Query.values()) {
            workloads.add(workload("nexmark-", query));
        }
        for (Query query : Query.values()) {
            workloads.add(workload("durable-", query, Setting.CHECKPOINTS));
        }
        return workloads;
    }

    private static Workload workload(String prefix, Query query, Setting... common) {
        List<Contender> contenders = new ArrayList<>(List.of(
                timed(Engine.PENSTOCK, trial -> new NexmarkPenstock(trial).run(query), common),
                timed(
                        Engine.JET,
                        trial -> new NexmarkJet(trial).run(query),
                        common,
                        Setting.QUEUE_4K,
                        Setting.ISOLATED),
                timed(Engine.FLINK, trial -> new NexmarkFlink(trial).run(query), common, Setting.STREAMING)));
        if (query == Query.Q0) {
            contenders.add(Contender.input(trial -> Loops.onEachThread(thread -> {
                Checksum checksum = Checksum.open();
                for (long i = thread; i < Site.bids(trial.size()); i += Loops.THREADS) {
                    checksum.add(Rules.fingerprint(Site.bid(i)));
                }
            })));
        }
        return new Workload(
                prefix + query.name().toLowerCase(Locale.ROOT), query.events, List.of(Metric.rate(2)), contenders);
    }

    private static Contender timed(Engine engine, Throughput.Job job, Setting[] common, Setting... own) {
        Stream<Setting> all =
                Stream.of(new Setting[] {Setting.PARALLEL_GC}, common, own).flatMap(Arrays::stream);
        return Contender.timed(engine, job, all.toArray(Setting[]::new));
    }
}
