package dev.penstock.benchmarks.engines;

import dev.penstock.benchmarks.harness.Directories;
import dev.penstock.benchmarks.harness.Setting;
import dev.penstock.benchmarks.harness.Trial;
import java.util.Map;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.jspecify.annotations.Nullable;

/** Runs jobs on one Flink mini cluster, which starts on first use and stays up, so that no job pays for its start. */
public final class FlinkCluster {
    private static @Nullable MiniCluster shared;

    private FlinkCluster() {}

    public static StreamExecutionEnvironment environment(Trial trial) {
        StreamExecutionEnvironment environment =
                environment(trial.has(Setting.BATCH) ? RuntimeExecutionMode.BATCH : RuntimeExecutionMode.STREAMING);
        if (trial.has(Setting.CHECKPOINTS)) {
            String directory = Directories.scratch().resolve("flink").toUri().toString();
            environment.configure(Configuration.fromMap(Map.of("execution.checkpointing.dir", directory)));
            environment.enableCheckpointing(1000);
        }
        return environment;
    }

    static StreamExecutionEnvironment environment(RuntimeExecutionMode mode) {
        Configuration config = config();
        config.setString("execution.buffer-timeout.enabled", "false");
        return new StreamExecutionEnvironment(config).setRuntimeMode(mode);
    }

    /** Batch mode, whose exchanges go through files unless the trial asks for pipelined ones. */
    public static StreamExecutionEnvironment batchEnvironment(Trial trial) {
        StreamExecutionEnvironment environment = environment(RuntimeExecutionMode.BATCH);
        if (trial.has(Setting.PIPELINED_SHUFFLE)) {
            environment.configure(Configuration.fromMap(Map.of(
                    "execution.batch-shuffle-mode", "ALL_EXCHANGES_PIPELINED", "jobmanager.scheduler", "Default")));
        }
        return environment;
    }

    public static void run(StreamExecutionEnvironment environment) throws Exception {
        if (shared == null) {
            Configuration config = config();
            boolean small = Runtime.getRuntime().maxMemory() < 1 << 30;
            config.setString("taskmanager.memory.managed.size", small ? "256m" : "1g");
            config.setString("taskmanager.memory.network.min", small ? "64m" : "256m");
            config.setString("taskmanager.memory.network.max", small ? "64m" : "256m");
            shared = start(config);
        }
        shared.executeJobBlocking(environment.getStreamGraph().getJobGraph());
    }

    public static MiniCluster start(Configuration config) throws Exception {
        MiniCluster cluster = new MiniCluster(new MiniClusterConfiguration.Builder()
                .setConfiguration(config)
                .setCommonBindAddress("127.0.0.1")
                .setNumSlotsPerTaskManager(Loops.THREADS)
                .build());
        cluster.start();
        return cluster;
    }

    /** Loopback only, a subtask for each core, object reuse, state on the heap, and an error wherever Kryo would be used. */
    public static Configuration config() {
        return Configuration.fromMap(Map.ofEntries(
                Map.entry("rest.address", "127.0.0.1"),
                Map.entry("rest.bind-address", "127.0.0.1"),
                Map.entry("rest.bind-port", "0"),
                Map.entry("jobmanager.bind-host", "127.0.0.1"),
                Map.entry("taskmanager.bind-host", "127.0.0.1"),
                Map.entry("parallelism.default", String.valueOf(Loops.THREADS)),
                Map.entry("pipeline.object-reuse", "true"),
                Map.entry("pipeline.generic-types", "false"),
                Map.entry("state.backend.type", "hashmap"),
                Map.entry("restart-strategy.type", "none")));
    }
}
