package dev.penstock.benchmarks.workloads.sessions;

import com.hazelcast.jet.aggregate.AggregateOperations;
import com.hazelcast.jet.pipeline.Pipeline;
import com.hazelcast.jet.pipeline.WindowDefinition;
import dev.penstock.benchmarks.engines.JetChecksum;
import dev.penstock.benchmarks.engines.JetEvents;
import dev.penstock.benchmarks.engines.JetMember;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.input.Event;

final class SessionsJet {
    private SessionsJet() {}

    static void run(Trial trial) {
        Pipeline pipeline = Pipeline.create();
        JetEvents.timed(pipeline, trial.size(), Sessions::event)
                .groupingKey(Event::key)
                .window(WindowDefinition.session(Sessions.GAP.toMillis()))
                .aggregate(AggregateOperations.counting())
                .writeTo(JetChecksum.sink(session ->
                        Sessions.fingerprint(session.key(), session.start(), session.end(), session.result())));
        JetMember.run(pipeline, trial);
    }
}
