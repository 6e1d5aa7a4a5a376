package dev.penstock.benchmarks.workloads.restore;

import dev.penstock.benchmarks.engines.FlinkChecksum;
import dev.penstock.benchmarks.engines.FlinkCluster;
import dev.penstock.benchmarks.engines.FlinkEvents;
import dev.penstock.benchmarks.harness.Jvm;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobgraph.SavepointRestoreSettings;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** State on the heap, restored from a retained checkpoint. */
final class RestoreFlink {
    private static final String POINTER = "latest";

    private RestoreFlink() {}

    public static void main(String[] args) throws Exception {
        Jvm.exitOnFailure();
        RestoreJob job = RestoreJob.parse(args);
        Configuration config = FlinkCluster.config();
        config.setString("execution.buffer-timeout.interval", "1 ms");
        // Flink restores a compressed checkpoint from a local disk much faster than a plain one.
        config.setString("execution.checkpointing.snapshot-compression", "true");
        config.setString("execution.checkpointing.interval", "1 h");
        config.setString("execution.checkpointing.dir", job.directory().toUri().toString());
        config.setString("execution.checkpointing.externalized-checkpoint-retention", "RETAIN_ON_CANCELLATION");
        JobGraph graph = graph(config, job.restoring(), job.accounts());
        MiniCluster cluster = FlinkCluster.start(config);
        Path pointer = job.directory().resolve(POINTER);
        if (job.restoring()) {
            graph.setSavepointRestoreSettings(SavepointRestoreSettings.forPath(
                    job.directory().resolve(Files.readString(pointer)).toString()));
            cluster.executeJobBlocking(graph);
        } else {
            JobID id = cluster.submitJob(graph).get().getJobID();
            job.awaitAllAccounts();
            Path checkpoint = Path.of(URI.create(cluster.triggerCheckpoint(id).get()));
            Files.writeString(pointer, job.directory().relativize(checkpoint).toString());
            cluster.close();
        }
    }

    private static JobGraph graph(Configuration config, boolean restoring, long accounts) {
        StreamExecutionEnvironment environment = new StreamExecutionEnvironment(config);
        long first = restoring ? accounts : 0;
        FlinkEvents.thenSilent(
                        environment,
                        restoring ? RestoreJob.NEW_EVENTS : accounts,
                        index -> RestoreJob.deposit(first + index, accounts))
                .map(
                        deposit -> Tuple2.of(deposit.key(), deposit.value()),
                        Types.<Tuple2<Long, Long>>TUPLE(Types.LONG, Types.LONG))
                .keyBy(deposit -> deposit.f0, Types.LONG)
                .map(new Balance())
                .sinkTo(new FlinkChecksum<>(balance -> {
                    RestoreJob.report(restoring, balance.f0, balance.f1);
                    return 0;
                }));
        return environment.getStreamGraph().getJobGraph();
    }

    private static final class Balance extends RichMapFunction<Tuple2<Long, Long>, Tuple2<Long, Long>> {
        @SuppressWarnings("NullAway.Init")
        private transient ValueState<Long> state;

        @Override
        public void open(OpenContext context) {
            state = getRuntimeContext().getState(new ValueStateDescriptor<>("balance", Types.LONG));
        }

        @Override
        public Tuple2<Long, Long> map(Tuple2<Long, Long> deposit) throws IOException {
            Long balance = Objects.requireNonNullElse(state.value(), 0L) + deposit.f1;
            state.update(balance);
            return Tuple2.of(deposit.f0, balance);
        }
    }
}
