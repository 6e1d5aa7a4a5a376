package dev.penstock.benchmarks.workloads.hashjoin;

import com.hazelcast.jet.pipeline.BatchStage;
import com.hazelcast.jet.pipeline.JoinClause;
import com.hazelcast.jet.pipeline.Pipeline;
import dev.penstock.benchmarks.engines.JetChecksum;
import dev.penstock.benchmarks.engines.JetEvents;
import dev.penstock.benchmarks.engines.JetMember;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.input.Event;

final class HashJoinJet {
    private HashJoinJet() {}

    static void run(Trial trial) {
        Pipeline pipeline = Pipeline.create();
        BatchStage<Event> products = JetEvents.untimed(pipeline, HashJoin.PRODUCTS, HashJoin::product);
        JetEvents.untimed(pipeline, trial.size(), HashJoin::sale)
                .innerHashJoin(products, JoinClause.<Long, Event, Event>onKeys(Event::key, Event::key), HashJoin::price)
                .writeTo(JetChecksum.sink(HashJoin::fingerprint));
        JetMember.run(pipeline, trial);
    }
}
