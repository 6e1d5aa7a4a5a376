package dev.penstock.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.cluster.LocalCluster;
import dev.penstock.job.ClientConfig;
import dev.penstock.servers.Jobs;
import dev.penstock.servers.LocalKafka;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** A service whose libraries have the versions that Spring Boot picks, run as Boot's executable jar. */
@Tag("long")
@ParameterizedClass
@ValueSource(strings = {"3.5.16", "4.2.0"})
class SpringBootTest {
    private static final String JAR = "target/shop.jar";
    private static final int CUSTOMERS = 4;

    private static Path directory;
    private static OutsideProject project;

    @Parameter
    String bootVersion;

    @BeforeParameterizedClassInvocation
    static void build(String bootVersion, @TempDir Path temporary) throws Exception {
        directory = temporary;
        project = new OutsideProject(directory);
        project.install(
                "core", "connectors/formats", "connectors/kafka", "micrometer", "dashboard", "mapreduce", "cluster");
        project.build(Path.of("src/test/resources/spring-boot"), bootVersion);
    }

    @Test
    void readsKafkaWritesJsonAndRestoresAfterAKill() throws Exception {
        try (LocalKafka kafka = LocalKafka.start()) {
            String topic = kafka.newTopic(2, Map.of());
            for (int round = 1; round <= 2; round++) {
                order(kafka, topic, 100);
                int orders = 100 * round;
                runAndKill(kafka, topic, orders);
                assertThat(totals())
                        .containsExactlyInAnyOrderElementsOf(IntStream.range(0, orders)
                                .mapToObj(i -> "{\"customer\":\"c%d\",\"cents\":%d}"
                                        .formatted(i % CUSTOMERS, 5 * (i / CUSTOMERS + 1)))
                                .toList());
            }
        }
    }

    private static void order(LocalKafka kafka, String topic, int orders) {
        try (KafkaProducer<String, String> producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", kafka.address()), new StringSerializer(), new StringSerializer())) {
            for (int i = 0; i < orders; i++) {
                String order = "{\"customer_name\":\"c%d\",\"price_cents\":5}".formatted(i % CUSTOMERS);
                var unused = producer.send(new ProducerRecord<>(topic, i % 2, null, order));
            }
        }
    }

    private void runAndKill(LocalKafka kafka, String topic, int totals) throws Exception {
        Process service = project.java("-jar", JAR, "totals", kafka.address(), topic);
        try {
            while (service.isAlive() && !(project.output().contains("lags: ") && totals().size() >= totals)) {
                Thread.sleep(100);
            }
            assertThat(project.output()).contains("v" + bootVersion, "lags: 2").doesNotContain("SLF4J", "Exception");
            assertThat(service.isAlive()).isTrue();
        } finally {
            service.destroyForcibly().waitFor();
        }
    }

    private static List<String> totals() throws IOException {
        Path totals = directory.resolve("totals");
        return Files.isDirectory(totals) ? Jobs.lines(totals) : List.of();
    }

    @Test
    void runsAScriptAndServesTheDashboard() throws Exception {
        Files.writeString(directory.resolve("job.js"), """
                function map(job, list) { list.addTask('only', {}); }
                function reduce(job) { job.log('from the script'); return 'a-b'.split(/-/); }
                """);
        assertThat(project.finish(project.java("-jar", JAR, "script")))
                .contains("script: [[a, b]]", "penstock_stage_items_read_total{", "\"status\":\"COMPLETED\"")
                .containsPattern("INFO .* dev.penstock.mapreduce +: from the script");
    }

    @Test
    void submitsToACluster() throws Exception {
        try (LocalCluster cluster =
                LocalCluster.builder(directory.resolve("data")).members(1).start()) {
            ClientConfig client = cluster.clientConfig();
            String address = client.getAddresses().get(0);
            String secret = client.getSecretFile().toString();
            assertThat(project.finish(project.java("-jar", JAR, "cluster", address, secret)))
                    .contains("sum: [5050]");
        }
    }
}
