package dev.penstock.cli;

import dev.penstock.cluster.client.ClusterHost;
import dev.penstock.dashboard.Dashboard;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "dashboard",
        description = "Serves a cluster's dashboard on this machine, until Ctrl-C.",
        footer = {"%nExample:", "  penstock dashboard --data cluster"})
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class DashboardCommand implements ClusterCall {
    @Mixin
    ClusterOptions cluster;

    @Option(names = "--port", paramLabel = "P", description = "Its port (default: a free one).")
    int port;

    @Override
    public void run() throws IOException, InterruptedException {
        try (ClusterHost host = cluster.connect();
                Dashboard dashboard = Dashboard.start(host::jobs, port)) {
            Thread.sleep(Long.MAX_VALUE);
        }
    }
}
