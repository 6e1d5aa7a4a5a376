package dev.penstock.benchmarks.workloads.nexmark;

import dev.penstock.benchmarks.engines.JetChecksum;
import dev.penstock.benchmarks.engines.JetEvents;
import dev.penstock.benchmarks.engines.JetMember;
import dev.penstock.benchmarks.engines.Loops;
import dev.penstock.benchmarks.engines.PenstockEngine;
import dev.penstock.benchmarks.harness.Contender;
import dev.penstock.benchmarks.harness.Engine;
import dev.penstock.benchmarks.harness.Metric;
import dev.penstock.benchmarks.harness.Setting;
import dev.penstock.benchmarks.harness.Throughput;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.harness.Workload;
import dev.penstock.benchmarks.workloads.nexmark.Rules.Popularity;
import dev.penstock.benchmarks.workloads.nexmark.Site.Bid;
import dev.penstock.io.SinkBuilder;
import dev.penstock.io.Sinks;
import dev.penstock.io.Source;
import dev.penstock.io.Sources;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import dev.penstock.state.StateSpec;
import dev.penstock.state.StateSpecs;
import dev.penstock.state.ValueState;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** The latency of q5, and of a keyed function that notes each auction's highest price, with checkpoints on. */
public final class Latencies {
    /** About half of what Jet reaches on two cores in {@code durable-q5}. */
    private static final long BIDS_PER_SECOND = 4_000_000;

    private static final long BATCH_SIZE = 256;
    private static final Duration TTL = Duration.ofSeconds(10);
    private static final StateSpec<ValueState<long[]>> HIGHEST = StateSpecs.value("highest", TTL);

    private Latencies() {}

    public static List<Workload> workloads() {
        return List.of(
                workload("latency-q5", Latencies::hotItemsOnPenstock, Latencies::hotItemsOnJet),
                workload("latency-process", Latencies::highestOnPenstock, Latencies::highestOnJet));
    }

    private static Workload workload(String name, Throughput.Job penstock, Throughput.Job jet) {
        return new Workload(
                name,
                BIDS_PER_SECOND * Latency.SECONDS,
                List.of(Metric.cost("ms, 99.99th percentile", 2), Metric.cost("ms, median", 1)),
                List.of(
                        Contender.of(
                                Engine.PENSTOCK,
                                new Latency(penstock, BIDS_PER_SECOND),
                                Setting.G1_GC,
                                Setting.CHECKPOINTS),
                        Contender.of(
                                Engine.JET,
                                new Latency(jet, BIDS_PER_SECOND),
                                Setting.G1_GC,
                                Setting.CHECKPOINTS,
                                Setting.QUEUE_4K,
                                Setting.ISOLATED)));
    }

    private static void hotItemsOnPenstock(Trial trial) throws IOException {
        Pipeline pipeline = Pipeline.create();
        NexmarkPenstock.hotItems(pacedBids(pipeline, trial)).writeTo(recorder().build(Latencies::recordHottest));
        PenstockEngine.run(pipeline, trial);
    }

    private static void highestOnPenstock(Trial trial) throws IOException {
        Pipeline pipeline = Pipeline.create();
        pacedBids(pipeline, trial)
                .groupingKey(Bid::auction)
                .<Bid>process((bid, context) -> {
                    ValueState<long[]> state = context.state(HIGHEST);
                    long[] highest = state.read();
                    highest = highest == null ? new long[1] : highest;
                    state.write(highest);
                    context.emit(note(highest, bid));
                })
                .writeTo(recorder().build(Latencies::recordBid));
        PenstockEngine.run(pipeline, trial);
    }

    private static void hotItemsOnJet(Trial trial) {
        var pipeline = com.hazelcast.jet.pipeline.Pipeline.create();
        NexmarkJet.hotItems(JetEvents.timed(pipeline, trial.size(), new Latency.PacedBids()))
                .writeTo(JetChecksum.<Latency.Recorder, Popularity>sink(
                        Latency.Recorder::new, Latencies::recordHottest));
        JetMember.run(pipeline, trial);
    }

    private static void highestOnJet(Trial trial) {
        var pipeline = com.hazelcast.jet.pipeline.Pipeline.create();
        JetEvents.timed(pipeline, trial.size(), new Latency.PacedBids())
                .groupingKey(Bid::auction)
                .<long[], Bid>mapStateful(
                        TTL.toMillis(), () -> new long[1], (highest, id, bid) -> note(highest, bid), null)
                .writeTo(JetChecksum.<Latency.Recorder, Bid>sink(Latency.Recorder::new, Latencies::recordBid));
        JetMember.run(pipeline, trial);
    }

    private static Bid note(long[] highest, Bid bid) {
        highest[0] = Math.max(highest[0], bid.price());
        return bid;
    }

    private static void recordHottest(Latency.Recorder recorder, Popularity hottest) {
        recorder.add(hottest.windowEnd(), Rules.fingerprint(hottest));
    }

    private static void recordBid(Latency.Recorder recorder, Bid bid) {
        recorder.add(bid.timeMillis(), Rules.fingerprint(bid));
    }

    private static SinkBuilder<Latency.Recorder> recorder() {
        return Sinks.builder("latency", context -> new Latency.Recorder()).nonBlocking();
    }

    private static Stage<Bid> pacedBids(Pipeline pipeline, Trial trial) {
        long count = trial.size();
        Latency.PacedBids bids = new Latency.PacedBids();
        Source<Bid> source = Sources.builder("bids", Loops.THREADS, (context, split) -> new long[] {split})
                .nonBlocking()
                .<Long>replay(next -> next[0], (next, saved) -> next[0] = saved)
                .bounded((next, buffer) -> {
                    long end = Math.min(Math.min(count, bids.available()), next[0] + BATCH_SIZE * Loops.THREADS);
                    for (; next[0] < end; next[0] += Loops.THREADS) {
                        buffer.add(bids.at(next[0]));
                    }
                    if (next[0] >= count) {
                        buffer.finish();
                    }
                });
        return pipeline.readFrom(source).addTimestamps(Bid::timeMillis, Duration.ZERO);
    }
}
