package dev.penstock.benchmarks.engines;

import com.hazelcast.config.Config;
import com.hazelcast.config.NetworkConfig;
import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.jet.JetService;
import com.hazelcast.jet.config.JobConfig;
import com.hazelcast.jet.config.ProcessingGuarantee;
import com.hazelcast.jet.core.DAG;
import com.hazelcast.jet.pipeline.Pipeline;
import dev.penstock.benchmarks.harness.Jvm;
import dev.penstock.benchmarks.harness.Setting;
import dev.penstock.benchmarks.harness.Trial;
import java.util.UUID;

/** Runs jobs on one embedded Hazelcast member, which serializes no items, or on {@link TwoMembers}. Starts on first use. */
public final class JetMember {
    private static final HazelcastInstance MEMBER =
            Jvm.hasTwoMembers() ? TwoMembers.startJet() : Hazelcast.newHazelcastInstance(config());

    private JetMember() {}

    public static void run(Pipeline pipeline, Trial trial) {
        pipeline.setPreserveOrder(trial.has(Setting.ISOLATED));
        JobConfig config = jobConfig();
        if (trial.has(Setting.CHECKPOINTS)) {
            config.setProcessingGuarantee(ProcessingGuarantee.EXACTLY_ONCE).setSnapshotIntervalMillis(1000);
        }
        tunedFor(trial).newJob(pipeline, config).join();
        if (Jvm.hasTwoMembers()) {
            TwoMembers.fetchChecksum();
        }
    }

    public static void run(DAG dag, Trial trial) {
        tunedFor(trial).newJob(dag, jobConfig()).join();
    }

    /** Runs a job with Jet's default settings. */
    public static void run(Pipeline pipeline) {
        MEMBER.getJet().newJob(pipeline, jobConfig()).join();
        if (Jvm.hasTwoMembers()) {
            TwoMembers.fetchChecksum();
        }
    }

    public static void stop() {
        MEMBER.getLifecycleService().terminate();
    }

    /** Jet reads the member's edge defaults anew for each job. */
    private static JetService tunedFor(Trial trial) {
        int queueSize = trial.has(Setting.QUEUE_16K) ? 16_384 : trial.has(Setting.QUEUE_4K) ? 4_096 : 1_024;
        if (Jvm.hasTwoMembers()) {
            TwoMembers.setJetQueues(queueSize);
        } else {
            MEMBER.getConfig().getJetConfig().getDefaultEdgeConfig().setQueueSize(queueSize);
        }
        return MEMBER.getJet();
    }

    private static JobConfig jobConfig() {
        return new JobConfig().setMetricsEnabled(false);
    }

    /** A member that contacts nobody and listens only on loopback. */
    private static Config config() {
        Config config = new Config()
                .setClusterName(UUID.randomUUID().toString())
                .setProperty("hazelcast.phone.home.enabled", "false")
                .setProperty("hazelcast.socket.bind.any", "false")
                .setProperty("hazelcast.logging.type", "none");
        NetworkConfig network = config.getNetworkConfig().setPort(0);
        network.getInterfaces().setEnabled(true).addInterface("127.0.0.1");
        network.getJoin().getAutoDetectionConfig().setEnabled(false);
        network.getJoin().getMulticastConfig().setEnabled(false);
        config.getMetricsConfig().setEnabled(false);
        config.getJetConfig().setEnabled(true);
        return config;
    }
}
