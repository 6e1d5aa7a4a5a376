package dev.penstock.benchmarks.engines;

import com.hazelcast.jet.Traversers;
import com.hazelcast.jet.aggregate.AggregateOperations;
import com.hazelcast.jet.pipeline.Pipeline;
import dev.penstock.benchmarks.harness.Checksum;
import java.util.Map;

/** The {@link Unrelated} pipelines on Jet. */
public final class UnrelatedJet {
    private UnrelatedJet() {}

    public static void run() {
        Pipeline pipeline = Pipeline.create();
        JetEvents.untimed(pipeline, Unrelated.EVENTS, Unrelated::reading)
                .map(event -> "sensor " + event.key())
                .filter(name -> !name.endsWith("7"))
                .groupingKey(name -> name)
                .aggregate(AggregateOperations.summingLong(String::length))
                .writeTo(JetChecksum.sink(Map.Entry::getValue));
        JetEvents.untimed(pipeline, Unrelated.EVENTS, Unrelated::payment)
                .filter(event -> event.value() > 10)
                .flatMap(event -> Traversers.traverseItems(event.key(), event.value()))
                .map(number -> number * 0.5)
                .writeTo(JetChecksum.sink(Double::longValue));
        JetEvents.untimed(pipeline, Unrelated.EVENTS, Unrelated::visit)
                .map(event -> (int) event.key())
                .filter(page -> page % 3 != 0)
                .groupingKey(page -> page % 100)
                .aggregate(AggregateOperations.averagingLong(Integer::longValue))
                .writeTo(JetChecksum.sink(entry -> entry.getValue().longValue()));
        JetMember.run(pipeline);
        Checksum.takeTotal();
    }
}
