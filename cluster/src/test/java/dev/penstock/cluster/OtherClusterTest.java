package dev.penstock.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import dev.penstock.Penstock;
import dev.penstock.cluster.net.Addresses;
import dev.penstock.cluster.net.Configs;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.job.ClientConfig;
import dev.penstock.job.JobConfig;
import dev.penstock.pipeline.Pipeline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The sources and sinks that take a {@link ClientConfig}. */
class OtherClusterTest {
    record Price(String currency, long cents) {}

    private static Map<String, Price> prices() {
        return IntStream.range(0, 2000).boxed().collect(Collectors.toMap(i -> "item " + i, i -> new Price("EUR", i)));
    }

    private static Pipeline copy(ClientConfig other) {
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(Sources.<String, Price>map("prices", other))
                .setParallelism(2)
                .writeTo(Sinks.map("prices copied", other));
        pipeline.readFrom(Sources.<Price>list("history", other)).writeTo(Sinks.list("history copied", other));
        return pipeline;
    }

    @Test
    void anEmbeddedJobReachesAPenstockCluster() {
        try (Penstock cluster = TwoMembers.connect();
                Penstock embedded = Penstock.embedded()) {
            cluster.<String, Price>getMap("prices").putAll(prices());
            cluster.<Price>getList("history").addAll(prices().values());
            embedded.newJob(copy(TwoMembers.clientConfig())).join();
            assertThat(new HashMap<>(cluster.getMap("prices copied"))).isEqualTo(prices());
            assertThat(new ArrayList<>(cluster.getList("history copied"))).isEqualTo(List.copyOf(prices().values()));
        }
    }

    @Test
    void aClustersJobReachesAPlainHazelcastCluster() throws IOException {
        String address = TwoMembers.freeAddress();
        HazelcastInstance plain =
                Hazelcast.newHazelcastInstance(Configs.member("shop", Addresses.toListenOn(address), List.of(address)));
        try (Penstock cluster = TwoMembers.connect()) {
            plain.<String, Price>getMap("prices").putAll(prices());
            plain.<Price>getList("history").addAll(prices().values());
            cluster.newJob(
                            copy(new ClientConfig().addAddress(address).setClusterName("shop")),
                            new JobConfig().withoutCheckpoints())
                    .join();
            assertThat(new HashMap<>(plain.getMap("prices copied"))).isEqualTo(prices());
            assertThat(new ArrayList<>(plain.getList("history copied"))).isEqualTo(List.copyOf(prices().values()));
        } finally {
            plain.getLifecycleService().terminate();
        }
    }
}
