package dev.penstock.cluster.net;

import com.hazelcast.client.config.ClientConnectionStrategyConfig.ReconnectMode;
import com.hazelcast.config.Config;
import com.hazelcast.config.JoinConfig;
import com.hazelcast.config.NetworkConfig;
import com.hazelcast.instance.EndpointQualifier;
import com.hazelcast.spi.MemberAddressProvider;
import java.net.InetSocketAddress;
import java.util.List;

/**
 * Every configuration of a Hazelcast member or client. Out of the box Hazelcast contacts its vendor, probes cloud metadata
 * addresses, multicasts and listens on every interface; nothing that starts from here does.
 */
public final class Configs {
    /** Hazelcast asks for these in a member's JVM, and falls back to slower code without them. */
    public static final List<String> JVM_OPTIONS = List.of(
            "--add-modules=java.se",
            "--add-exports=java.base/jdk.internal.ref=ALL-UNNAMED",
            "-Dsun.misc.unsafe.memory.access=allow", // Or Java 24 and later warn of Hazelcast at each start.
            "--add-opens=java.base/java.lang=ALL-UNNAMED",
            "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
            "--add-opens=java.management/sun.management=ALL-UNNAMED",
            "--add-opens=jdk.management/com.sun.management.internal=ALL-UNNAMED");

    private Configs() {}

    /** A member that listens on one address, and calls only the members that it is given or is told of by them. */
    public static Config member(String clusterName, InetSocketAddress address, List<String> join) {
        Config config = new Config()
                .setClusterName(clusterName)
                .setProperty("hazelcast.phone.home.enabled", "false")
                .setProperty("hazelcast.socket.bind.any", "false")
                .setProperty("hazelcast.shutdownhook.enabled", "false")
                .setProperty("hazelcast.wait.seconds.before.join", "0");
        NetworkConfig network =
                config.getNetworkConfig().setPort(address.getPort()).setPortAutoIncrement(false);
        network.getMemberAddressProviderConfig().setEnabled(true).setImplementation(new OneAddress(address));
        JoinConfig joining = network.getJoin();
        joining.getAutoDetectionConfig().setEnabled(false);
        joining.getMulticastConfig().setEnabled(false);
        joining.getTcpIpConfig().setEnabled(true).setMembers(join);
        config.getMetricsConfig().setEnabled(false);
        return config;
    }

    /** A client that calls only the given addresses and the members that they tell of, and fails calls while it has none. */
    public static com.hazelcast.client.config.ClientConfig client(String clusterName, List<String> addresses) {
        com.hazelcast.client.config.ClientConfig config =
                new com.hazelcast.client.config.ClientConfig().setClusterName(clusterName);
        config.getNetworkConfig()
                .setAddresses(addresses)
                .getAutoDetectionConfig()
                .setEnabled(false);
        config.getConnectionStrategyConfig()
                .setReconnectMode(ReconnectMode.ASYNC)
                .getConnectionRetryConfig()
                .setInitialBackoffMillis(200)
                .setMaxBackoffMillis(2000);
        config.getMetricsConfig().setEnabled(false);
        return config;
    }

    private record OneAddress(InetSocketAddress address) implements MemberAddressProvider {
        @Override
        public InetSocketAddress getBindAddress() {
            return address;
        }

        @Override
        public InetSocketAddress getBindAddress(EndpointQualifier qualifier) {
            return address;
        }

        @Override
        public InetSocketAddress getPublicAddress() {
            return address;
        }

        @Override
        public InetSocketAddress getPublicAddress(EndpointQualifier qualifier) {
            return address;
        }
    }
}
