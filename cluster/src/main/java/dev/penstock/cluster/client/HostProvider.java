package dev.penstock.cluster.client;

import com.hazelcast.core.HazelcastInstance;
import dev.penstock.cluster.net.Instances;
import dev.penstock.job.ClientConfig;
import dev.penstock.plan.Host;

/** Connects to clusters. Core finds this as a service. */
public final class HostProvider implements Host.Client {
    @Override
    public ClusterHost connect(ClientConfig config) {
        if (config.getSecretFile() == null) {
            throw new IllegalArgumentException(
                    "A cluster lets in only those who know its secret. Give the file \"secret\" from its"
                            + " data directory to ClientConfig.setSecretFile.");
        }
        HazelcastInstance client = Instances.connect(config, HostProvider.class.getClassLoader());
        return new ClusterHost(client, null);
    }
}
