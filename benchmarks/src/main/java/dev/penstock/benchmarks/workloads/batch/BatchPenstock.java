package dev.penstock.benchmarks.workloads.batch;

import dev.penstock.aggregate.Aggregates;
import dev.penstock.benchmarks.engines.PenstockEngine;
import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.input.Event;
import dev.penstock.function.Comparators;
import dev.penstock.io.Sources;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;

final class BatchPenstock {
    private BatchPenstock() {}

    static void sort(Trial trial) {
        long[] position = {0};
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(Sources.generate(trial.size(), Batch::unsorted))
                .sort(Comparators.comparingLong(Row::key))
                .writeTo(PenstockEngine.checksum((sum, row) -> sum.add(Batch.fingerprint(position[0]++, row))));
        PenstockEngine.run(pipeline);
    }

    static void join(Trial trial) {
        long count = Batch.customers(trial.size());
        Pipeline pipeline = Pipeline.create();
        Stage<Row> customers = pipeline.readFrom(Sources.generate(count, Batch::customer));
        pipeline.readFrom(Sources.generate(trial.size() - count, index -> Batch.order(index, count)))
                .groupingKey(Row::key)
                .join(customers.groupingKey(Row::key), Batch::bill)
                .writeTo(PenstockEngine.checksum((sum, bill) -> sum.add(Batch.fingerprint(bill))));
        PenstockEngine.run(pipeline);
    }

    static void groupBy(Trial trial) {
        long events = trial.size();
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(Sources.generate(events, index -> Batch.sale(index, events)))
                .groupingKey(Event::key)
                .aggregate(Aggregates.summingLong(Event::value))
                .writeTo(PenstockEngine.checksum(
                        (sum, total) -> sum.add(Checksum.fingerprint(total.getKey(), total.getValue()))));
        PenstockEngine.run(pipeline);
    }
}
