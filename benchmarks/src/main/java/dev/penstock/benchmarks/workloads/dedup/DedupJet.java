package dev.penstock.benchmarks.workloads.dedup;

import com.hazelcast.jet.pipeline.Pipeline;
import dev.penstock.benchmarks.engines.JetChecksum;
import dev.penstock.benchmarks.engines.JetEvents;
import dev.penstock.benchmarks.engines.JetMember;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.input.Event;
import java.util.HashSet;

final class DedupJet {
    private DedupJet() {}

    static void run(Trial trial) {
        Pipeline pipeline = Pipeline.create();
        JetEvents.untimed(pipeline, trial.size(), Dedup::click)
                .groupingKey(Event::key)
                .filterStateful(HashSet<Long>::new, (seen, click) -> seen.add(click.value()))
                .writeTo(JetChecksum.sink(Dedup::fingerprint));
        JetMember.run(pipeline, trial);
    }
}
