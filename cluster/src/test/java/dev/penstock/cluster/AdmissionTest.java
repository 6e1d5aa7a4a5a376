package dev.penstock.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import dev.penstock.Penstock;
import dev.penstock.cluster.client.ClusterHost;
import dev.penstock.cluster.client.HostProvider;
import dev.penstock.cluster.net.Addresses;
import dev.penstock.cluster.net.Configs;
import dev.penstock.cluster.net.Instances;
import dev.penstock.job.ClientConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Who gets into a cluster, and what the others are told. */
class AdmissionTest {
    @TempDir
    Path directory;

    private static int clusterSize() {
        try (ClusterHost host = new HostProvider().connect(TwoMembers.clientConfig())) {
            return host.members().size();
        }
    }

    @Test
    void aClientWithAnotherSecretIsRefused() throws IOException {
        Path secret = Files.writeString(directory.resolve("secret"), "the-secret-of-another-cluster");
        assertThatIllegalStateException()
                .isThrownBy(() -> Penstock.connect(TwoMembers.clientConfig().setSecretFile(secret)))
                .withMessageContainingAll(TwoMembers.address(), "its secret is not the one in " + secret);
    }

    @Test
    void aClientWithNoSecretIsRefused() {
        ClientConfig config = new ClientConfig().addAddress(TwoMembers.address());
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Penstock.connect(config))
                .withMessageContaining("setSecretFile");
        assertThatIllegalStateException()
                .isThrownBy(() -> Instances.connect(config, getClass().getClassLoader()))
                .withMessageContainingAll("refused", "setSecretFile");
    }

    @Test
    void aClientWithAnotherClusterNameIsToldTheRightOne() {
        assertThatIllegalStateException()
                .isThrownBy(() -> Penstock.connect(TwoMembers.clientConfig().setClusterName("prod")))
                .withMessageContaining("named \"dev\", not \"prod\"");
    }

    @Test
    void anAddressWithNoMemberIsNamed() throws IOException {
        String address = TwoMembers.freeAddress();
        assertThatIllegalStateException()
                .isThrownBy(() -> Penstock.connect(new ClientConfig()
                        .addAddress(address)
                        .setSecretFile(TwoMembers.clientConfig().getSecretFile())))
                .withMessageContaining("No member answers at " + address);
    }

    @Test
    void aMemberWithAnotherSecretIsRefused() {
        assertThatIllegalStateException()
                .isThrownBy(() -> Member.start(TwoMembers.member(directory).addMember(TwoMembers.address())))
                .withMessageContaining("must share one data directory");
        assertThat(clusterSize()).isEqualTo(2);
    }

    @Test
    void aMemberWithACopyOfTheDataDirectoryIsRefused() throws IOException {
        Files.copy(TwoMembers.clientConfig().getSecretFile(), directory.resolve("secret"));
        assertThatIllegalStateException()
                .isThrownBy(() -> Member.start(TwoMembers.member(directory).addMember(TwoMembers.address())))
                .withMessageContaining("do not share a data directory");
        assertThat(clusterSize()).isEqualTo(2);
    }

    @Test
    @Tag("long")
    void aPlainHazelcastMemberCannotJoin() throws IOException {
        HazelcastInstance plain = Hazelcast.newHazelcastInstance(
                Configs.member("dev", Addresses.toListenOn(TwoMembers.freeAddress()), List.of(TwoMembers.address())));
        try {
            assertThat(plain.getCluster().getMembers()).hasSize(1);
            assertThat(clusterSize()).isEqualTo(2);
        } finally {
            plain.getLifecycleService().terminate();
        }
    }

    @Test
    void aMemberOnABusyPortSaysSo() {
        assertThatIllegalStateException()
                .isThrownBy(() -> Member.start(new MemberConfig(directory).setAddress(TwoMembers.address())))
                .withMessageContainingAll(TwoMembers.address(), "in use");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "host:", "host:0", "host:70000", "http://host:1", "a b:1", "host:1/path", "a:1,b:2"})
    void whatIsNoAddressIsRefused(String address) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new ClientConfig().addAddress(address))
                .withMessageContaining("host:port");
    }
}
