package dev.penstock.cli;

import static java.util.Objects.requireNonNull;

import dev.penstock.cluster.Members;
import dev.penstock.cluster.client.ClusterHost;
import dev.penstock.cluster.client.HostProvider;
import dev.penstock.cluster.data.DataDirectory;
import dev.penstock.job.ClientConfig;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** How a command finds its cluster. */
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class ClusterOptions {
    @Spec(Spec.Target.MIXEE)
    CommandSpec spec;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "The cluster's data directory, which has its addresses and secret.")
    @Nullable
    Path data;

    @Option(
            names = "--address",
            paramLabel = "HOST:PORT",
            split = ",",
            description = "A member, if the data directory is not at hand.")
    List<String> addresses = new ArrayList<>();

    @Option(
            names = "--secret-file",
            paramLabel = "FILE",
            description = "A copy of the file 'secret' from the data directory.")
    @Nullable
    Path secretFile;

    @Option(
            names = "--cluster-name",
            paramLabel = "NAME",
            description = "The cluster's name, if its members were given one.")
    @Nullable
    String clusterName;

    @Mixin
    TlsOptions tls;

    ClusterHost connect() throws IOException {
        if (data == null && (addresses.isEmpty() || secretFile == null)) {
            throw new ParameterException(
                    spec.commandLine(), "Name the cluster with --data, or with --address and --secret-file");
        }
        ClientConfig config = data != null && addresses.isEmpty() ? Members.clientConfig(data) : new ClientConfig();
        ClusterCall.checkUsage(spec, () -> {
            addresses.forEach(config::addAddress);
            config.setTls(tls.toConfig());
            if (clusterName != null) {
                config.setClusterName(clusterName);
            }
        });
        config.setSecretFile(secretFile != null ? secretFile : new DataDirectory(requireNonNull(data)).secret());
        return new HostProvider().connect(config);
    }
}
