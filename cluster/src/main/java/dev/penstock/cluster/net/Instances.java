package dev.penstock.cluster.net;

import com.hazelcast.client.HazelcastClient;
import com.hazelcast.client.impl.proxy.ClientMapProxy;
import com.hazelcast.config.Config;
import com.hazelcast.config.SocketInterceptorConfig;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.instance.EndpointQualifier;
import com.hazelcast.instance.impl.DefaultNodeContext;
import com.hazelcast.instance.impl.DefaultNodeExtension;
import com.hazelcast.instance.impl.HazelcastInstanceFactory;
import com.hazelcast.instance.impl.Node;
import com.hazelcast.instance.impl.NodeExtension;
import com.hazelcast.internal.networking.ChannelInitializer;
import com.hazelcast.internal.server.ServerContext;
import com.hazelcast.map.IMap;
import com.hazelcast.map.impl.proxy.MapProxyImpl;
import com.hazelcast.nio.MemberSocketInterceptor;
import dev.penstock.job.ClientConfig;
import dev.penstock.job.TlsConfig;
import java.io.IOException;
import java.net.Socket;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Starts members and clients, and reaches what Hazelcast's public interfaces leave out. */
public final class Instances {
    private static final int CONNECT_TIMEOUT_MILLIS = 3000;
    private static final int FETCH_ENTRIES = 4096;

    /** Held, since a logger that is collected forgets its level. */
    @SuppressWarnings("UnusedVariable")
    private static final Logger HAZELCAST_LOG = quiet("com.hazelcast");

    private Instances() {}

    /** Hazelcast logs pages at each start, and stack traces for each lost member. A level that the user set stands. */
    private static Logger quiet(String name) {
        Logger logger = Logger.getLogger(name);
        if (logger.getLevel() == null) {
            logger.setLevel(Level.SEVERE);
        }
        return logger;
    }

    /**
     * Starts a member that shakes hands on every connection, and encrypts it.
     *
     * @param token names the file by which this member shows that it shares the data directory
     * @param isTokenHere whether another member's file is in this member's data directory
     * @throws IllegalStateException if it found a cluster and was refused
     */
    public static HazelcastInstance startMember(
            Config config, Secret secret, Tls tls, String token, Predicate<String> isTokenHere) {
        Handshake handshake = new Handshake(
                secret, tls, new Handshake.Identity(Release.VERSION, config.getClusterName(), token), isTokenHere);
        config.getNetworkConfig().setSocketInterceptorConfig(new SocketInterceptorConfig().setEnabled(true));
        HazelcastInstance member =
                HazelcastInstanceFactory.newHazelcastInstance(config, "penstock-" + token, new DefaultNodeContext() {
                    @Override
                    public NodeExtension createNodeExtension(Node node) {
                        return new DefaultNodeExtension(node) {
                            @Override
                            public MemberSocketInterceptor getSocketInterceptor(EndpointQualifier qualifier) {
                                return handshake;
                            }

                            @Override
                            public Function<EndpointQualifier, ChannelInitializer> createChannelInitializerFn(
                                    ServerContext server) {
                                return super.createChannelInitializerFn(server).andThen(handshake::encrypting);
                            }
                        };
                    }
                });
        IOException refusal = handshake.lastRefusal();
        if (refusal != null && member.getCluster().getMembers().size() == 1) {
            member.getLifecycleService().terminate();
            throw new IllegalStateException(refusal.getMessage());
        }
        return member;
    }

    /**
     * Connects a client. With a secret it goes on trying to reconnect for as long as it is open.
     *
     * @param classes finds the classes of what a plain cluster holds
     * @throws IllegalStateException if no member answers, or one refuses
     */
    public static HazelcastInstance connect(ClientConfig cluster, ClassLoader classes) {
        Path secretFile = cluster.getSecretFile();
        TlsConfig tls = cluster.getTls();
        if (secretFile == null && (tls.getCertificateFile() != null || tls.getAuthoritiesFile() != null)) {
            throw new IllegalArgumentException("Certificates are for a Penstock cluster, which also needs"
                    + " ClientConfig.setSecretFile. The connection to a plain Hazelcast cluster cannot be encrypted.");
        }
        Handshake handshake =
                secretFile == null ? null : Handshake.ofClient(Secret.read(secretFile), tls, cluster.getClusterName());
        checkReachable(cluster.getAddresses(), handshake);
        com.hazelcast.client.config.ClientConfig config =
                Configs.client(cluster.getClusterName(), cluster.getAddresses());
        config.setClassLoader(classes);
        if (handshake == null) {
            config.getConnectionStrategyConfig()
                    .getConnectionRetryConfig()
                    .setClusterConnectTimeoutMillis(CONNECT_TIMEOUT_MILLIS);
        } else {
            config.getNetworkConfig()
                    .setSocketInterceptorConfig(
                            new SocketInterceptorConfig().setEnabled(true).setImplementation(handshake));
        }
        try {
            return HazelcastClient.newHazelcastClient(config);
        } catch (IllegalStateException e) {
            throw new IllegalStateException(
                    "The cluster at " + String.join(", ", cluster.getAddresses()) + " refused the connection."
                            + " A Penstock cluster needs ClientConfig.setSecretFile; a plain one needs its name, if that is not \""
                            + cluster.getClusterName() + "\".",
                    e);
        }
    }

    /** Whether {@link #connect} failed for a reason that trying again will not change. */
    public static boolean isRefusal(IllegalStateException failure) {
        return failure.getCause() instanceof Handshake.RefusedException;
    }

    /** Hazelcast's client would only keep trying, and not say why. */
    private static void checkReachable(List<String> addresses, @Nullable Handshake handshake) {
        StringJoiner causes = new StringJoiner(", ");
        for (String address : addresses) {
            try (Socket socket = new Socket()) {
                socket.connect(Addresses.resolve(address), CONNECT_TIMEOUT_MILLIS);
                if (handshake != null) {
                    handshake.onConnect(socket);
                }
                return;
            } catch (Handshake.RefusedException e) {
                throw new IllegalStateException(e.getMessage(), e);
            } catch (UnknownHostException e) {
                causes.add(address + " (no such host)");
            } catch (IOException e) {
                causes.add(address + " (" + e.getMessage() + ")");
            }
        }
        throw new IllegalStateException(
                "No member answers at " + causes + ". Start the cluster, or check the address.");
    }

    /** The entries of one partition of a map, fetched a few thousand at a time. */
    public static <K, V> Iterator<Map.Entry<K, V>> entries(IMap<K, V> map, int partition) {
        return map instanceof MapProxyImpl<K, V> onMember
                ? onMember.iterator(FETCH_ENTRIES, partition, true)
                : ((ClientMapProxy<K, V>) map).iterator(FETCH_ENTRIES, partition, true);
    }
}
