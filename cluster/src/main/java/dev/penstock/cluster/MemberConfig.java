package dev.penstock.cluster;

import dev.penstock.cluster.data.DataDirectory;
import dev.penstock.job.ClientConfig;
import dev.penstock.job.EngineConfig;
import dev.penstock.job.TlsConfig;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Settings of one member, which reads them once, when it starts. */
public final class MemberConfig {
    static final long DEFAULT_FAILURE_TIMEOUT_SECONDS = 20;

    final DataDirectory data;
    String address = "127.0.0.1:" + ClientConfig.DEFAULT_PORT;
    final List<String> join = new ArrayList<>();
    String clusterName = ClientConfig.DEFAULT_CLUSTER_NAME;
    long failureTimeoutSeconds = DEFAULT_FAILURE_TIMEOUT_SECONDS;
    EngineConfig engine = new EngineConfig();
    TlsConfig tls = new TlsConfig();

    /** A member with this data directory, which all members of the cluster must share. */
    public MemberConfig(Path dataDirectory) {
        this.data = new DataDirectory(dataDirectory);
    }

    /** Sets the {@code host:port} that it listens on, and that others reach it at. The default is 127.0.0.1:5701. */
    public MemberConfig setAddress(String address) {
        this.address = ClientConfig.checkAddress(address);
        return this;
    }

    /** Adds the {@code host:port} of a member to join. If none of them answers, this member starts a cluster. */
    public MemberConfig addMember(String member) {
        join.add(ClientConfig.checkAddress(member));
        return this;
    }

    /** Sets the cluster's name. The default is {@code dev}. */
    public MemberConfig setClusterName(String clusterName) {
        this.clusterName = new ClientConfig().setClusterName(clusterName).getClusterName();
        return this;
    }

    /** Sets how long a member may be silent before the others go on without it. The default is 20 seconds. */
    public MemberConfig setFailureTimeout(Duration timeout) {
        if (timeout.toSeconds() < 3 || timeout.toSeconds() > 3600) {
            throw new IllegalArgumentException("The failure timeout must be from 3 seconds to an hour, not " + timeout);
        }
        this.failureTimeoutSeconds = timeout.toSeconds();
        return this;
    }

    /** Sets certificates of your own. With authorities, every member and client that calls must show a certificate. */
    public MemberConfig setTls(TlsConfig tls) {
        this.tls = tls.copy();
        return this;
    }

    /** Sets the threads, memory budget and spill directory. The oldest member's threads set the parallelism on all. */
    public MemberConfig setEngine(EngineConfig engine) {
        this.engine = engine.copy();
        return this;
    }
}
