package dev.penstock.benchmarks.workloads.dedup;

import dev.penstock.benchmarks.engines.FlinkChecksum;
import dev.penstock.benchmarks.engines.FlinkCluster;
import dev.penstock.benchmarks.engines.FlinkEvents;
import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.harness.Trial;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichFilterFunction;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

final class DedupFlink {
    private DedupFlink() {}

    static void run(Trial trial) throws Exception {
        StreamExecutionEnvironment environment = FlinkCluster.environment(trial);
        FlinkEvents.untimed(environment, trial.size(), Dedup::click)
                // Flink serializes tuples faster than records.
                .map(
                        click -> Tuple2.of(click.key(), click.value()),
                        Types.<Tuple2<Long, Long>>TUPLE(Types.LONG, Types.LONG))
                .keyBy(click -> click.f0, Types.LONG)
                .filter(new FirstClick())
                .sinkTo(new FlinkChecksum<>(click -> Checksum.fingerprint(click.f0, click.f1)));
        FlinkCluster.run(environment);
    }

    /** Changes a set on the heap in place: one look-up for each click, where {@code MapState} would need two. */
    private static final class FirstClick extends RichFilterFunction<Tuple2<Long, Long>> {
        @SuppressWarnings("NullAway.Init")
        private transient ValueState<Set<Long>> state;

        @Override
        public void open(OpenContext context) {
            state = getRuntimeContext().getState(new ValueStateDescriptor<>("seen", Types.SET(Types.LONG)));
        }

        @Override
        public boolean filter(Tuple2<Long, Long> click) throws IOException {
            Set<Long> seen = state.value();
            if (seen == null) {
                seen = new HashSet<>();
                state.update(seen);
            }
            return seen.add(click.f1);
        }
    }
}
