package dev.penstock.job;

import java.io.Serializable;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How to reach a cluster. Whoever is given it takes a copy, so later changes have no effect there. */
public final class ClientConfig implements Serializable {
    /** The name of a cluster that was given none. It is also that of a plain Hazelcast cluster. */
    public static final String DEFAULT_CLUSTER_NAME = "dev";

    /** The port of a member that was given none. */
    public static final int DEFAULT_PORT = 5701;

    private final List<String> addresses = new ArrayList<>();
    private String clusterName = DEFAULT_CLUSTER_NAME;
    private @Nullable String secretFile;
    private TlsConfig tls = new TlsConfig();

    /** Adds a member to try, as {@code host:port}. One that answers is enough. The default is 127.0.0.1:5701. */
    public ClientConfig addAddress(String address) {
        addresses.add(checkAddress(address));
        return this;
    }

    /** Returns an address as {@code host:port}, with the default port if it has none. */
    public static String checkAddress(String address) {
        try {
            URI uri = new URI("//" + address.strip()).parseServerAuthority();
            boolean isPlain = uri.getHost() != null
                    && uri.getUserInfo() == null
                    && address.strip().equals(uri.getAuthority())
                    && !uri.getAuthority().endsWith(":");
            if (isPlain && uri.getPort() != 0 && uri.getPort() <= 65_535) {
                return uri.getHost() + ":" + (uri.getPort() < 0 ? DEFAULT_PORT : uri.getPort());
            }
            throw new URISyntaxException(address, "not a host and a port");
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(
                    "\"" + address + "\" is not an address. Write it as host:port, such as 127.0.0.1:5701.", e);
        }
    }

    /** Sets the cluster's name. The default is {@code dev}. */
    public ClientConfig setClusterName(String clusterName) {
        if (clusterName.isBlank()) {
            throw new IllegalArgumentException("A cluster's name must not be blank");
        }
        this.clusterName = clusterName;
        return this;
    }

    /**
     * Names the file {@code secret} of the cluster's data directory, or a copy of it. Without one, only the maps and lists
     * of a plain Hazelcast cluster can be reached. A source or sink reads the file where the job runs.
     */
    public ClientConfig setSecretFile(Path file) {
        this.secretFile = file.toAbsolutePath().toString();
        return this;
    }

    /** Sets certificates of your own. A source or sink reads their files where the job runs. */
    public ClientConfig setTls(TlsConfig tls) {
        this.tls = tls.copy();
        return this;
    }

    /** The addresses to try, of which there is at least one. */
    public List<String> getAddresses() {
        return addresses.isEmpty() ? List.of("127.0.0.1:" + DEFAULT_PORT) : List.copyOf(addresses);
    }

    public String getClusterName() {
        return clusterName;
    }

    public @Nullable Path getSecretFile() {
        return secretFile == null ? null : Path.of(secretFile);
    }

    public TlsConfig getTls() {
        return tls.copy();
    }

    /** An independent copy. */
    public ClientConfig copy() {
        ClientConfig copy = new ClientConfig();
        copy.addresses.addAll(addresses);
        copy.clusterName = clusterName;
        copy.secretFile = secretFile;
        copy.tls = tls;
        return copy;
    }
}
