package dev.penstock.benchmarks.workloads.files;

import com.hazelcast.jet.aggregate.AggregateOperations;
import com.hazelcast.jet.pipeline.Pipeline;
import com.hazelcast.jet.pipeline.file.FileFormat;
import com.hazelcast.jet.pipeline.file.FileSources;
import dev.penstock.benchmarks.engines.JetChecksum;
import dev.penstock.benchmarks.engines.JetMember;
import dev.penstock.benchmarks.engines.Loops;
import dev.penstock.benchmarks.harness.Trial;
import java.nio.file.Path;

final class GroupByJet {
    private GroupByJet() {}

    static void run(SalesFiles kind, Path directory, Trial trial) {
        // With multiline, Jet keeps one parser for a whole file.
        FileFormat<SaleBean> format = kind == SalesFiles.CSV
                ? FileFormat.csv(SaleBean.class)
                : FileFormat.json(SaleBean.class).multiline(true);
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(FileSources.files(directory.toString()).format(format).build())
                .setLocalParallelism(Loops.THREADS)
                .groupingKey(sale -> sale.product)
                .aggregate(AggregateOperations.summingLong(SaleBean::cents))
                .writeTo(JetChecksum.sink(total -> GroupBy.fingerprint(total.getKey(), total.getValue())));
        JetMember.run(pipeline, trial);
    }
}
