package dev.penstock.benchmarks;

import dev.penstock.benchmarks.harness.Workload;
import dev.penstock.benchmarks.workloads.batch.Batch;
import dev.penstock.benchmarks.workloads.breadth.Breadth;
import dev.penstock.benchmarks.workloads.chain.Chain;
import dev.penstock.benchmarks.workloads.cluster.OnTwoMembers;
import dev.penstock.benchmarks.workloads.dedup.Dedup;
import dev.penstock.benchmarks.workloads.dedup.SetSize;
import dev.penstock.benchmarks.workloads.files.FileWrites;
import dev.penstock.benchmarks.workloads.files.GroupBy;
import dev.penstock.benchmarks.workloads.hashjoin.HashJoin;
import dev.penstock.benchmarks.workloads.nexmark.Latencies;
import dev.penstock.benchmarks.workloads.nexmark.Nexmark;
import dev.penstock.benchmarks.workloads.restore.CheckpointSize;
import dev.penstock.benchmarks.workloads.restore.Restore;
import dev.penstock.benchmarks.workloads.scale.Scale;
import dev.penstock.benchmarks.workloads.servers.BareClient;
import dev.penstock.benchmarks.workloads.sessions.Sessions;
import dev.penstock.benchmarks.workloads.subtasks.ScriptedSubTasks;
import dev.penstock.benchmarks.workloads.subtasks.SubTasks;
import dev.penstock.benchmarks.workloads.timers.Timers;
import dev.penstock.benchmarks.workloads.tiny.Tiny;
import dev.penstock.benchmarks.workloads.tset.KMeans;
import dev.penstock.benchmarks.workloads.tset.TSetWordCount;
import dev.penstock.benchmarks.workloads.window.CheckpointCost;
import dev.penstock.benchmarks.workloads.window.SlidingWindow;
import dev.penstock.benchmarks.workloads.wordcount.DagWordCount;
import dev.penstock.benchmarks.workloads.wordcount.WordCount;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Every workload, in the order of the table. */
final class Workloads {
    static final List<Workload> HEADLINE = List.of(
            Chain.workload(),
            WordCount.workload(),
            Tiny.workload(),
            SlidingWindow.workload(),
            Dedup.workload(),
            Sessions.workload(),
            Timers.workload(),
            DagWordCount.workload(),
            HashJoin.workload());

    private static final List<Workload> FURTHER = List.of(
            SetSize.workload(),
            CheckpointCost.workload(),
            TSetWordCount.workload(),
            KMeans.workload(),
            Batch.sort(),
            Batch.sortSpilling(),
            Batch.join(),
            Batch.joinSpilling(),
            Batch.groupBy(),
            Batch.groupBySpilling(),
            GroupBy.csv(),
            GroupBy.jsonLines(),
            SubTasks.workload(),
            ScriptedSubTasks.workload(),
            CheckpointSize.workload(),
            Restore.workload());

    /** Also those that run only when they are asked for. */
    static final List<Workload> ALL = Stream.of(
                    HEADLINE,
                    FURTHER,
                    Scale.workloads(),
                    Nexmark.workloads(),
                    Latencies.workloads(),
                    Breadth.workloads(),
                    OnTwoMembers.workloads(),
                    FileWrites.workloads(),
                    BareClient.workloads())
            .flatMap(List::stream)
            .toList();

    private Workloads() {}

    /** The workload of that name, or all whose names go on from it with a hyphen. */
    static List<Workload> select(String name) {
        return named(name)
                .map(List::of)
                .orElseGet(() -> ALL.stream()
                        .filter(workload -> workload.name().startsWith(name + "-"))
                        .toList());
    }

    static Optional<Workload> named(String name) {
        return ALL.stream().filter(workload -> workload.name().equals(name)).findFirst();
    }
}
