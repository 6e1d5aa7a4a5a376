package dev.penstock.benchmarks.engines;

import dev.penstock.aggregate.Aggregates;
import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.io.Sources;
import dev.penstock.pipeline.Pipeline;
import java.util.List;

/** The {@link Unrelated} pipelines on Penstock. */
public final class UnrelatedPenstock {
    private UnrelatedPenstock() {}

    public static void run() {
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(Sources.generate(Unrelated.EVENTS, Unrelated::reading))
                .map(event -> "sensor " + event.key())
                .filter(name -> !name.endsWith("7"))
                .groupingKey(name -> name)
                .aggregate(Aggregates.summingLong(String::length))
                .writeTo(PenstockEngine.checksum((sum, entry) -> sum.add(entry.getValue())));
        pipeline.readFrom(Sources.generate(Unrelated.EVENTS, Unrelated::payment))
                .filter(event -> event.value() > 10)
                .flatMap(event -> List.of(event.key(), event.value()))
                .map(number -> number * 0.5)
                .writeTo(PenstockEngine.checksum((sum, number) -> sum.add(number.longValue())));
        pipeline.readFrom(Sources.generate(Unrelated.EVENTS, Unrelated::visit))
                .map(event -> (int) event.key())
                .filter(page -> page % 3 != 0)
                .groupingKey(page -> page % 100)
                .aggregate(Aggregates.averagingLong(Integer::longValue))
                .writeTo(PenstockEngine.checksum(
                        (sum, entry) -> sum.add(entry.getValue().longValue())));
        PenstockEngine.run(pipeline);
        Checksum.takeTotal();
    }
}
