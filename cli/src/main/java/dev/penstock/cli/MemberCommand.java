package dev.penstock.cli;

import dev.penstock.Penstock;
import dev.penstock.cluster.Member;
import dev.penstock.cluster.MemberConfig;
import dev.penstock.job.ClientConfig;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "member",
        description = "Runs one member of a cluster in the foreground.",
        footer = {"%nExample:", "  penstock member --data /shared/cluster --bind 10.0.0.2 --join 10.0.0.1 --ui"})
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class MemberCommand implements ClusterCall {
    @Spec
    CommandSpec spec;

    @Mixin
    DataOption data;

    @Option(
            names = "--bind",
            paramLabel = "HOST[:PORT]",
            description = "Where it listens and is reached (default: 127.0.0.1:5701).")
    @Nullable
    String bind;

    @Option(
            names = "--join",
            paramLabel = "HOST:PORT",
            split = ",",
            description = "Members to join. If none answers, it starts a cluster.")
    List<String> join = new ArrayList<>();

    @Option(names = "--cluster-name", paramLabel = "NAME", description = "The cluster's name (default: dev).")
    String clusterName = ClientConfig.DEFAULT_CLUSTER_NAME;

    @Option(
            names = "--failure-timeout",
            paramLabel = "SECONDS",
            description = "How long another member may be silent (default: 20).")
    @Nullable
    Integer failureTimeoutSeconds;

    @Mixin
    TlsOptions tls;

    @Mixin
    DashboardOptions dashboard;

    @Override
    public void run() throws IOException {
        MemberConfig config = new MemberConfig(data.path);
        ClusterCall.checkUsage(spec, () -> {
            config.setClusterName(clusterName).setTls(tls.toConfig());
            join.forEach(config::addMember);
            if (bind != null) {
                config.setAddress(bind);
            }
            if (failureTimeoutSeconds != null) {
                config.setFailureTimeout(Duration.ofSeconds(failureTimeoutSeconds));
            }
        });
        Member member = Member.startForThisProcess(config);
        member.logMembersTo(System.err);
        if (dashboard.isWanted()) {
            dashboard.start(Penstock.connect(member.clientConfig())::getJobs);
        }
    }
}
