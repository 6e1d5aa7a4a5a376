package dev.penstock.cli;

import dev.penstock.cluster.LocalCluster;
import dev.penstock.cluster.Members;
import dev.penstock.cluster.client.ClusterHost;
import dev.penstock.cluster.data.DataDirectory;
import dev.penstock.job.ClientConfig;
import dev.penstock.storage.FileKind;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "cluster",
        description = "Starts, shows or stops a cluster on this machine.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {ClusterCommand.Start.class, ClusterCommand.Status.class, ClusterCommand.Stop.class})
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class ClusterCommand {
    private ClusterCommand() {}

    @Command(
            name = "start",
            description = "Starts members in the background, on loopback, and returns when all have joined.",
            footer = {"%nExample:", "  penstock cluster start --members 3 --memory 1g --data cluster"})
    static final class Start implements ClusterCall {
        private static final Pattern SIZE = Pattern.compile("(\\d{1,7})\\s*([mg])(i?b)?", Pattern.CASE_INSENSITIVE);

        @Spec
        CommandSpec spec;

        @Mixin
        DataOption data;

        @Option(names = "--members", paramLabel = "N", description = "How many (default: 1).")
        int members = 1;

        @Option(
                names = "--memory",
                paramLabel = "SIZE",
                description = "The heap of each, such as 512m (the default) or 4g.")
        String memory = "512m";

        @Option(names = "--port", paramLabel = "P", description = "The first of their ports (default: 5701).")
        int port = ClientConfig.DEFAULT_PORT;

        @Mixin
        TlsOptions tls;

        @Override
        public void run() throws IOException, InterruptedException {
            LocalCluster.Builder cluster = LocalCluster.builder(data.path).detached();
            ClusterCall.checkUsage(
                    spec,
                    () -> cluster.members(members)
                            .heapMegabytes(megabytes())
                            .port(port)
                            .tls(tls.toConfig()));
            Set<String> running = Members.onThisMachine(data.path).keySet();
            if (!running.isEmpty()) {
                throw new IllegalStateException("The cluster in " + data.path + " is running already, at "
                        + String.join(", ", running) + ". Stop it first, or add a member with penstock member.");
            }
            List<String> addresses = cluster.start().clientConfig().getAddresses();
            System.out.println("Started " + count(members) + " at " + String.join(", ", addresses) + ". Logs are in "
                    + new DataDirectory(data.path).logs() + ".");
        }

        private long megabytes() {
            Matcher size = SIZE.matcher(memory.strip());
            if (!size.matches()) {
                throw new IllegalArgumentException("--memory takes a size such as 512m or 4g, not " + memory);
            }
            return Long.parseLong(size.group(1)) * (size.group(2).equalsIgnoreCase("g") ? 1024 : 1);
        }
    }

    @Command(name = "status", description = "Lists the members, oldest first.")
    static final class Status implements ClusterCall {
        @Mixin
        ClusterOptions cluster;

        @Override
        public void run() throws IOException {
            Map<String, ProcessHandle> local = cluster.data == null ? Map.of() : Members.onThisMachine(cluster.data);
            try (ClusterHost host = cluster.connect()) {
                List<String> members = host.members();
                System.out.println(count(members.size()));
                for (String member : members) {
                    ProcessHandle process = local.get(member);
                    System.out.println(member + (process == null ? "" : "  pid " + process.pid()));
                }
            }
        }
    }

    @Command(
            name = "stop",
            description = "Ends the members on this machine. Running jobs go on when they are started again.")
    static final class Stop implements ClusterCall {
        @Mixin
        DataOption data;

        @Override
        public void run() throws IOException, InterruptedException {
            if (FileKind.of(new DataDirectory(data.path).secret()) == FileKind.MISSING) {
                throw new IllegalArgumentException(data.path + " is not the data directory of a cluster");
            }
            System.out.println("Stopped " + count(Members.stopOnThisMachine(data.path)) + ".");
        }
    }

    private static String count(int members) {
        return members + (members == 1 ? " member" : " members");
    }
}
