package dev.penstock.benchmarks.workloads.tiny;

import com.hazelcast.jet.aggregate.AggregateOperations;
import com.hazelcast.jet.pipeline.Pipeline;
import com.hazelcast.jet.pipeline.test.TestSources;
import dev.penstock.benchmarks.engines.JetChecksum;
import dev.penstock.benchmarks.engines.JetMember;
import java.io.IOException;

final class TinyJet {
    private TinyJet() {}

    public static void main(String[] args) throws IOException {
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(TestSources.items(TinyJob.numbers()))
                .filter(TinyJob::isOdd)
                .groupingKey(TinyJob::lastDigit)
                .aggregate(AggregateOperations.counting())
                .writeTo(JetChecksum.sink(TinyJob::fingerprint));
        try {
            JetMember.run(pipeline);
        } finally {
            JetMember.stop();
        }
        TinyJob.report();
    }
}
