package dev.penstock.kafka;

import static dev.penstock.kafka.TestBroker.KAFKA;
import static dev.penstock.kafka.TestBroker.newTopic;
import static dev.penstock.kafka.TestBroker.props;
import static dev.penstock.kafka.TestBroker.send;
import static dev.penstock.kafka.TestBroker.values;
import static dev.penstock.servers.Jobs.await;
import static dev.penstock.servers.Jobs.checkpoints;
import static dev.penstock.servers.LocalKafka.PASSWORD;
import static dev.penstock.servers.LocalKafka.USER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.penstock.Penstock;
import dev.penstock.io.Sources;
import dev.penstock.job.EngineConfig;
import dev.penstock.job.Job;
import dev.penstock.job.Metric;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import dev.penstock.servers.Transcript;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecurityTest {
    private static final String MODULE = "org.apache.kafka.common.security.plain.PlainLoginModule required ";

    private final Penstock engine = Penstock.embedded(new EngineConfig().setThreads(1));
    private final String address = KAFKA.loginAddress();
    private final Transcript transcript = new Transcript();

    @AfterEach
    void close() {
        engine.close();
        transcript.close();
    }

    private Properties login(String jaas) {
        Properties defaults = new Properties();
        defaults.put("security.protocol", "SASL_PLAINTEXT");
        defaults.put("sasl.mechanism", "PLAIN");
        Properties props = new Properties(defaults);
        props.put("bootstrap.servers", address);
        props.put("sasl.jaas.config", MODULE + jaas);
        return props;
    }

    private String failureOf(Map<?, ?> props) {
        Stage<String> values = Pipeline.create()
                .readFrom(Kafka.source(props, "any", Kafka.text()).bounded());
        transcript.add(catchThrowable(() -> engine.collect(values)));
        return transcript.text();
    }

    @Test
    void loginPassesThroughAndItsPasswordIsInNoLogPlanMetricOrCheckpoint(@TempDir Path directory) throws Exception {
        String from = newTopic(1);
        String to = newTopic(1);
        send(from, 0, "a");
        Properties props = login("username=\"" + USER + "\" password=\"" + PASSWORD + "\";");
        Pipeline p = Pipeline.create();
        p.readFrom(Kafka.source(props, from, Kafka.text()))
                .withoutTimestamps()
                .writeTo(Kafka.sink(props, to, Kafka.text()));
        Job job = engine.newJob(p, checkpoints(directory, 600_000));
        await(job, () -> job.getMetrics().total(Metric.ITEMS_READ) == 1);
        job.suspend();
        transcript.add(p, job, directory);
        assertThat(values(to)).containsExactly("a");
        assertThat(transcript.text())
                .contains("sasl.jaas.config = [hidden]", "PartitionPosition", "LoggedOutput")
                .doesNotContain(PASSWORD);
    }

    @Test
    void wrongPasswordIsAnErrorThatDoesNotShowIt() {
        assertThat(failureOf(login("username=\"" + USER + "\" password=\"Wr0ngSecret\";")))
                .contains("Kafka at " + address + " refused", "Authentication failed")
                .doesNotContain("Wr0ngSecret");
    }

    @Test
    void malformedLoginIsNotQuoted() {
        assertThat(failureOf(login("username=me password=two T0pSecret;")))
                .contains("sasl.jaas.config is malformed")
                .doesNotContain("T0pSecret");
    }

    @Test
    void unreachableServerIsAnError() throws IOException {
        try (Socket notListening = new Socket()) {
            notListening.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            String server = "127.0.0.1:" + notListening.getLocalPort();
            Map<String, ?> props = Map.of("bootstrap.servers", server, "default.api.timeout.ms", 300);
            assertThat(failureOf(props)).contains("Kafka at " + server + " did not answer");

            Pipeline p = Pipeline.create();
            p.readFrom(Sources.items("a")).writeTo(Kafka.sink(props, "any", Kafka.text()));
            assertThatThrownBy(engine.newJob(p)::join).hasMessageContaining("Kafka at " + server + " did not answer");
        }
    }
}
