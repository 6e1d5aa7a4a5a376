package dev.penstock.benchmarks.engines;

import dev.penstock.benchmarks.harness.Checksum;
import java.util.List;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** The {@link Unrelated} pipelines on Flink. */
public final class UnrelatedFlink {
    private UnrelatedFlink() {}

    public static void run() throws Exception {
        StreamExecutionEnvironment environment = FlinkCluster.environment(RuntimeExecutionMode.STREAMING);
        FlinkEvents.untimed(environment, Unrelated.EVENTS, Unrelated::reading)
                .map(event -> "sensor " + event.key())
                .filter(name -> !name.endsWith("7"))
                .keyBy(name -> name)
                .reduce((first, second) -> second)
                .sinkTo(new FlinkChecksum<>(String::length));
        FlinkEvents.untimed(environment, Unrelated.EVENTS, Unrelated::payment)
                .filter(event -> event.value() > 10)
                .flatMap((event, out) -> List.of(event.key(), event.value()).forEach(out::collect), Types.LONG)
                .map(number -> number * 0.5)
                .sinkTo(new FlinkChecksum<>(Double::longValue));
        FlinkEvents.untimed(environment, Unrelated.EVENTS, Unrelated::visit)
                .map(event -> (int) event.key())
                .filter(page -> page % 3 != 0)
                .keyBy(page -> page % 100)
                .reduce(Math::max)
                .sinkTo(new FlinkChecksum<>(Integer::longValue));
        FlinkCluster.run(environment);
        Checksum.takeTotal();
    }
}
