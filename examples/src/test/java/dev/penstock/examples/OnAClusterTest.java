package dev.penstock.examples;

import static dev.penstock.servers.Jobs.await;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.penstock.Penstock;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.cluster.LocalCluster;
import dev.penstock.dashboard.Dashboard;
import dev.penstock.function.Comparators;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.jdbc.Database;
import dev.penstock.jdbc.Jdbc;
import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import dev.penstock.job.JobMetrics;
import dev.penstock.kafka.Kafka;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.servers.LocalKafka;
import dev.penstock.servers.LocalPostgres;
import dev.penstock.storage.Disk;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Spilling and the connectors to servers, on two member processes. */
@Tag("long")
class OnAClusterTest {
    private static final long ROWS = 1_500_000;
    private static final int RECORDS = 20_000;
    private static final int KEYS = 100;

    @TempDir
    Path directory;

    record Row(long key, String padding) {}

    record Count(String word, long seen) {}

    /** Their output goes to the data directory, and their spill files to {@code spill}. */
    private LocalCluster startMembers() throws IOException, InterruptedException {
        return LocalCluster.builder(directory.resolve("data"))
                .members(2)
                .heapMegabytes(192)
                .processors(1)
                .jvmOptions(
                        "-XX:TieredStopAtLevel=1",
                        "-Djava.io.tmpdir=" + Files.createDirectory(directory.resolve("spill")))
                .detached()
                .start();
    }

    @Test
    void aSortOfMoreThanTheHeapSpillsAndKeepsItsOrder() throws Exception {
        Path sorted = directory.resolve("sorted.txt");
        Pipeline pipeline = Pipeline.create();
        // 7,919 is a prime that does not divide the number of rows, so each key comes once.
        pipeline.readFrom(Sources.generate(ROWS, i -> new Row(i * 7919 % ROWS, "x".repeat(150))))
                .sort(Comparators.comparingLong(Row::key))
                .map(Row::key)
                .writeTo(Sinks.files(sorted).singleFile());
        try (LocalCluster cluster = startMembers();
                Penstock engine = Penstock.connect(cluster.clientConfig())) {
            Job job = engine.newJob(pipeline, new JobConfig().setCheckpointInterval(Duration.ofMillis(500)));
            await(job, () -> !filesIn("spill").isEmpty());
            job.join();
        }
        long[] keys =
                Files.readAllLines(sorted).stream().mapToLong(Long::parseLong).toArray();
        assertThat(Arrays.mismatch(keys, LongStream.range(0, ROWS).toArray()))
                .as("the first wrong line")
                .isEqualTo(-1);
    }

    @Test
    void kafkaReachesADatabaseOnceAcrossALostMemberAndNoPasswordShows() throws Exception {
        Assumptions.assumeTrue(LocalPostgres.isInstalled(), "needs PostgreSQL");
        try (LocalPostgres postgres = LocalPostgres.start(false);
                LocalKafka kafka = LocalKafka.start();
                LocalCluster cluster = startMembers();
                Penstock engine = Penstock.connect(cluster.clientConfig());
                Connection connection = Database.at(postgres.url()).connect();
                Statement sql = connection.createStatement()) {
            sql.execute("CREATE TABLE counts (word TEXT CHECK (word <> 'refused'), seen BIGINT)");
            String topic = kafka.newTopic(4, Map.of());
            Job job = engine.newJob(
                    counting(kafka, topic, postgres),
                    new JobConfig()
                            .setCheckpointInterval(Duration.ofMillis(200))
                            .setRestartLimit(1));

            send(kafka, topic, IntStream.range(0, RECORDS / 2).mapToObj(i -> "word " + i % KEYS));
            await(job, () -> number(sql, "SELECT count(*) FROM counts") > 0);
            send(kafka, topic, IntStream.range(0, RECORDS / 2).mapToObj(i -> "word " + i % KEYS));
            cluster.processes().get(1).destroyForcibly();
            await(job, () -> job.getMetrics().restarts() > 0);
            await(job, () -> number(sql, "SELECT count(DISTINCT (word, seen)) FROM counts") >= RECORDS);
            assertThat(filesWithPasswords()).containsExactly(directory.resolve("data/jobs/" + job.getId() + "/plan"));

            send(kafka, topic, Stream.of("refused"));
            String failure = JobMetrics.Fault.of(catchThrowable(job::join)).toString();
            assertThat(number(sql, "SELECT count(*) FROM counts")).isEqualTo(RECORDS);
            assertThat(number(sql, "SELECT max(seen) FROM counts")).isEqualTo(RECORDS / KEYS);
            assertThat(List.of(failure, dashboardOf(engine, job)))
                    .allSatisfy(text -> assertThat(text)
                            .contains("counts_word_check")
                            .doesNotContain(LocalKafka.PASSWORD, LocalPostgres.PASSWORD));
            await(() -> Files.notExists(directory.resolve("data/jobs/" + job.getId() + "/plan")));
            assertThat(filesWithPasswords()).isEmpty();
        }
    }

    private static Pipeline counting(LocalKafka kafka, String topic, LocalPostgres postgres) {
        Map<String, String> login = Map.of(
                "bootstrap.servers",
                kafka.loginAddress(),
                "security.protocol",
                "SASL_PLAINTEXT",
                "sasl.mechanism",
                "PLAIN",
                "sasl.jaas.config",
                "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"%s\" password=\"%s\";"
                        .formatted(LocalKafka.USER, LocalKafka.PASSWORD));
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(Kafka.source(login, topic, Kafka.text()))
                .withoutTimestamps()
                .groupingKey(word -> word)
                .rollingAggregate(Aggregates.counting())
                .map(count -> new Count(count.getKey(), count.getValue()))
                .writeTo(Jdbc.sink(Database.at(postgres.url()), "counts", Count.class));
        return pipeline;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A lost record would show in the result.
    private static void send(LocalKafka kafka, String topic, Stream<String> words) {
        try (Producer<String, String> producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", kafka.address()), new StringSerializer(), new StringSerializer())) {
            words.forEach(word -> producer.send(new ProducerRecord<>(topic, word, word)));
        }
    }

    private static long number(Statement sql, String query) throws SQLException {
        try (ResultSet result = sql.executeQuery(query)) {
            result.next();
            return result.getLong(1);
        }
    }

    private static String dashboardOf(Penstock engine, Job job) throws IOException, InterruptedException {
        try (Dashboard dashboard = Dashboard.start(engine)) {
            HttpRequest request = HttpRequest.newBuilder(dashboard.uri().resolve("/api/jobs/" + job.getId()))
                    .header("Authorization", "Bearer " + dashboard.token())
                    .build();
            return HttpClient.newHttpClient()
                    .send(request, BodyHandlers.ofString())
                    .body();
        }
    }

    private List<Path> filesWithPasswords() throws IOException {
        List<Path> found = new ArrayList<>();
        for (Path file : filesIn("data")) {
            try {
                String text = Files.readString(file, ISO_8859_1);
                if (text.contains(LocalKafka.PASSWORD) || text.contains(LocalPostgres.PASSWORD)) {
                    found.add(file);
                }
            } catch (NoSuchFileException e) {
                // A later checkpoint has replaced it.
            }
        }
        return found;
    }

    /** Unlike {@code Files.walk}, this bears with files that go while it lists them. */
    private List<Path> filesIn(String name) throws IOException {
        List<Path> files = new ArrayList<>();
        for (String child : Disk.local().list(directory.resolve(name))) {
            Path path = directory.resolve(name).resolve(child);
            files.addAll(Files.isDirectory(path) ? filesIn(name + "/" + child) : List.of(path));
        }
        return files;
    }
}
