package dev.penstock.benchmarks.workloads.tiny;

import dev.penstock.benchmarks.engines.FlinkChecksum;
import dev.penstock.benchmarks.engines.FlinkCluster;
import java.util.Map;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

final class TinyFlink {
    private TinyFlink() {}

    public static void main(String[] args) throws Exception {
        StreamExecutionEnvironment environment =
                StreamExecutionEnvironment.createLocalEnvironment(FlinkCluster.config());
        environment
                .setRuntimeMode(RuntimeExecutionMode.BATCH)
                .fromData(TinyJob.numbers())
                .filter(TinyJob::isOdd)
                .map(
                        number -> Tuple2.of(TinyJob.lastDigit(number), 1L),
                        Types.<Tuple2<Integer, Long>>TUPLE(Types.INT, Types.LONG))
                .keyBy(count -> count.f0, Types.INT)
                .sum(1)
                .sinkTo(new FlinkChecksum<>(count -> TinyJob.fingerprint(Map.entry(count.f0, count.f1))));
        environment.execute();
        TinyJob.report();
    }
}
