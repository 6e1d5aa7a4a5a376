package dev.penstock.benchmarks.workloads.files;

import dev.penstock.benchmarks.engines.FlinkChecksum;
import dev.penstock.benchmarks.engines.FlinkCluster;
import dev.penstock.benchmarks.engines.FlinkTotal;
import dev.penstock.benchmarks.harness.Trial;
import java.nio.file.Path;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.connector.file.src.reader.StreamFormat;
import org.apache.flink.connector.file.src.reader.TextLineInputFormat;
import org.apache.flink.formats.csv.CsvReaderFormat;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectReader;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.dataformat.csv.CsvSchema;
import org.apache.flink.streaming.api.datastream.DataStream;

final class GroupByFlink {
    private static final TypeInformation<SaleBean> SALE = Types.POJO(SaleBean.class);
    private static final TypeInformation<Tuple2<String, Long>> REVENUE = Types.TUPLE(Types.STRING, Types.LONG);
    private static final ObjectReader JSON = new ObjectMapper().readerFor(SaleBean.class);

    private GroupByFlink() {}

    /** Flink's file source has no format for JSON, so its lines go to the Jackson that Flink ships. */
    static void run(SalesFiles kind, Path directory, Trial trial) throws Exception {
        DataStream<SaleBean> sales = kind == SalesFiles.CSV
                ? read(CsvReaderFormat.forSchema(CsvSchema.emptySchema().withHeader(), SALE), directory, trial)
                : read(new TextLineInputFormat(), directory, trial).map(line -> JSON.<SaleBean>readValue(line), SALE);
        sales.map(sale -> Tuple2.of(sale.product, sale.cents()), REVENUE)
                .keyBy(revenue -> revenue.f0, Types.STRING)
                .process(new FlinkTotal<>(revenue -> revenue.f1), REVENUE)
                .sinkTo(new FlinkChecksum<>(total -> GroupBy.fingerprint(total.f0, total.f1)));
        FlinkCluster.run(sales.getExecutionEnvironment());
    }

    private static <T> DataStream<T> read(StreamFormat<T> format, Path directory, Trial trial) {
        FileSource<T> source = FileSource.forRecordStreamFormat(
                        format, new org.apache.flink.core.fs.Path(directory.toUri()))
                .build();
        return FlinkCluster.environment(trial).fromSource(source, WatermarkStrategy.noWatermarks(), "sales");
    }
}
