package dev.penstock.benchmarks.workloads.window;

import com.hazelcast.jet.aggregate.AggregateOperations;
import com.hazelcast.jet.pipeline.Pipeline;
import com.hazelcast.jet.pipeline.WindowDefinition;
import dev.penstock.benchmarks.engines.JetChecksum;
import dev.penstock.benchmarks.engines.JetEvents;
import dev.penstock.benchmarks.engines.JetMember;
import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.input.Event;

final class SlidingWindowJet {
    private SlidingWindowJet() {}

    static void run(Trial trial) {
        Pipeline pipeline = Pipeline.create();
        JetEvents.timed(pipeline, trial.size(), SlidingWindow::event)
                .groupingKey(Event::key)
                .window(WindowDefinition.sliding(SlidingWindow.SIZE.toMillis(), SlidingWindow.STEP.toMillis()))
                .aggregate(AggregateOperations.counting())
                .writeTo(JetChecksum.sink(count -> Checksum.fingerprint(count.key(), count.end(), count.result())));
        JetMember.run(pipeline, trial);
    }
}
