package dev.penstock.benchmarks.workloads.files;

import dev.penstock.aggregate.Aggregates;
import dev.penstock.benchmarks.engines.PenstockEngine;
import dev.penstock.formats.Csv;
import dev.penstock.formats.JsonLines;
import dev.penstock.io.Source;
import dev.penstock.pipeline.Pipeline;
import java.nio.file.Path;

final class GroupByPenstock {
    record Sale(long id, long time, String customer, String product, int quantity, double price, String note) {}

    private GroupByPenstock() {}

    static void run(SalesFiles kind, Path directory) {
        Source<Sale> sales =
                kind == SalesFiles.CSV ? Csv.source(directory, Sale.class) : JsonLines.source(directory, Sale.class);
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(sales)
                .groupingKey(Sale::product)
                .aggregate(Aggregates.summingLong(sale -> GroupBy.cents(sale.quantity(), sale.price())))
                .writeTo(PenstockEngine.checksum(
                        (sum, total) -> sum.add(GroupBy.fingerprint(total.getKey(), total.getValue()))));
        PenstockEngine.run(pipeline);
    }
}
