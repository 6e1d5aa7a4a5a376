package dev.penstock.benchmarks.workloads.restore;

import dev.penstock.Penstock;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.benchmarks.engines.Loops;
import dev.penstock.benchmarks.engines.PenstockEngine;
import dev.penstock.benchmarks.harness.Jvm;
import dev.penstock.benchmarks.input.Event;
import dev.penstock.function.SupplierFn;
import dev.penstock.io.Sources;
import dev.penstock.io.StreamSource;
import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;

final class RestorePenstock {
    private static final int BATCH_SIZE = 1024;

    private RestorePenstock() {}

    public static void main(String[] args) throws Exception {
        Jvm.exitOnFailure();
        RestoreJob spec = RestoreJob.parse(args);
        long available = spec.accounts() + (spec.restoring() ? RestoreJob.NEW_EVENTS : 0);
        Pipeline pipeline = Pipeline.create();
        balances(pipeline, spec.accounts(), () -> available)
                .writeTo(PenstockEngine.checksum(
                        (sum, balance) -> RestoreJob.report(spec.restoring(), balance.getKey(), balance.getValue())));
        try (Penstock engine = PenstockEngine.ENGINE) {
            Job job = engine.newJob(pipeline, config(spec.directory()));
            if (spec.restoring()) {
                job.join();
            } else {
                spec.awaitAllAccounts();
                job.suspend();
            }
        }
    }

    /** Leaves checkpoints to be taken on request. */
    static JobConfig config(Path directory) {
        return new JobConfig()
                .setName("balances")
                .setCheckpointDirectory(directory)
                .setCheckpointInterval(Duration.ofHours(1));
    }

    /** The running balances, over as many deposits as are available so far. */
    static Stage<Map.Entry<Long, Long>> balances(Pipeline pipeline, long accounts, SupplierFn<Long> available) {
        StreamSource<Event> deposits = Sources.<long[]>builder(
                        "deposits", Loops.THREADS, (context, split) -> new long[] {split})
                .<Long>replay(next -> next[0], (next, saved) -> next[0] = saved)
                .nonBlocking()
                .endless((next, buffer) -> {
                    long end = Math.min(available.get(), next[0] + BATCH_SIZE);
                    for (; next[0] < end; next[0] += Loops.THREADS) {
                        buffer.add(RestoreJob.deposit(next[0], accounts));
                    }
                });
        return pipeline.readFrom(deposits)
                .withoutTimestamps()
                .groupingKey(Event::key)
                .rollingAggregate(Aggregates.summingLong(Event::value));
    }
}
