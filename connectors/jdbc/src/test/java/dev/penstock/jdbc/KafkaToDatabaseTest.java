package dev.penstock.jdbc;

import static dev.penstock.jdbc.TestDatabase.range;
import static dev.penstock.servers.Jobs.await;
import static dev.penstock.servers.Jobs.checkpoints;
import static dev.penstock.servers.Jobs.startJava;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.Penstock;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.kafka.Kafka;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import dev.penstock.servers.LocalKafka;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A job from Kafka to each database, in a process that gets SIGKILL at random moments. {@code -Dseed=N} picks the moments. */
@Tag("long")
class KafkaToDatabaseTest {
    private static final int RECORDS = 20_000;
    private static final int KEYS = 10;
    private static final int KILLS = 8;
    private static final long SEED = Long.getLong("seed", 1);

    private static LocalKafka kafka;
    private static String topic;

    @TempDir
    Path directory;

    record Id(long id) {}

    record Count(long bucket, long seen) {}

    /** Takes the broker, topic, database, tables' prefix, directory and the pause for each record, in microseconds. */
    public static void main(String[] args) {
        Database database = Database.at(args[2]);
        String prefix = args[3];
        long pauseNanos = 1000 * Long.parseLong(args[5]);
        Pipeline p = Pipeline.create();
        Stage<Long> ids = p.readFrom(Kafka.source(Map.of("bootstrap.servers", args[0]), args[1], Kafka.text())
                        .bounded())
                .map(Long::valueOf)
                .peek(id -> LockSupport.parkNanos(pauseNanos));
        ids.map(Id::new)
                .writeTo(Jdbc.sink(database, prefix + "_ids", Id.class))
                .failures()
                .writeTo(Jdbc.sink(database, "INSERT INTO " + prefix + "_bad VALUES (?)", bad -> (List<?>) bad.item()));
        ids.groupingKey(id -> id % KEYS)
                .rollingAggregate(Aggregates.counting())
                .map(count -> new Count(count.getKey(), count.getValue()))
                .writeTo(Jdbc.sink(database, prefix + "_counts", Count.class).upsertOn("bucket"));
        try (Penstock engine = Penstock.embedded()) {
            engine.newJob(p, checkpoints(Path.of(args[4]), 20).setRestartLimit(0))
                    .join();
        }
    }

    @BeforeAll
    @SuppressWarnings("FutureReturnValueIgnored") // A lost record would show in the result.
    static void produce() throws Exception {
        kafka = LocalKafka.start();
        topic = kafka.newTopic(4, Map.of());
        try (Producer<String, String> producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", kafka.address()), new StringSerializer(), new StringSerializer())) {
            range(0, RECORDS).forEach(id -> producer.send(new ProducerRecord<>(topic, id.toString(), id.toString())));
        }
    }

    @AfterAll
    static void stopBroker() throws IOException {
        kafka.close();
    }

    @ParameterizedTest
    @EnumSource
    @Timeout(value = 15, unit = TimeUnit.MINUTES)
    void killedAtRandomMomentsTheJobEndsExact(TestDatabase db) throws Exception {
        String url = switch (db) {
            case H2 -> "jdbc:h2:" + directory.resolve("shop");
            case SQLITE -> "jdbc:sqlite:" + directory.resolve("shop");
            default -> db.url();
        };
        String prefix = TestDatabase.newName();
        try (Connection connection = Database.at(url).connect()) {
            for (String table : List.of(
                    "_ids (id BIGINT CHECK (MOD(id, 500) <> 13))",
                    "_bad (id BIGINT)",
                    "_counts (bucket BIGINT PRIMARY KEY, seen BIGINT)")) {
                connection.createStatement().execute("CREATE TABLE " + prefix + table);
            }
        }
        Random random = new Random(SEED + db.name().hashCode());
        for (int kills = 0; kills < KILLS; kills++) {
            long wanted = latestCheckpoint() + 1 + random.nextInt(8);
            Process job = start(url, prefix, 1 + random.nextInt(3), 2000);
            await(() -> latestCheckpoint() >= wanted || !job.isAlive());
            Thread.sleep(random.nextInt(150));
            assertThat(job.destroyForcibly().waitFor())
                    .as("the status after SIGKILL")
                    .isEqualTo(128 + 9);
        }
        assertThat(longs(url, "SELECT COUNT(*) FROM " + prefix + "_ids").get(0)).isBetween(1L, RECORDS - 100L);
        assertThat(start(url, prefix, 2, 0).waitFor()).isZero();

        Map<Boolean, List<Long>> byBadness =
                range(0, RECORDS).stream().collect(Collectors.partitioningBy(id -> id % 500 == 13));
        assertThat(longs(url, "SELECT id FROM " + prefix + "_ids ORDER BY id")).isEqualTo(byBadness.get(false));
        assertThat(longs(url, "SELECT id FROM " + prefix + "_bad ORDER BY id")).isEqualTo(byBadness.get(true));
        assertThat(longs(url, "SELECT seen FROM " + prefix + "_counts"))
                .isEqualTo(Collections.nCopies(KEYS, (long) RECORDS / KEYS));
    }

    private Process start(String url, String prefix, int cores, long pauseMicros) throws IOException {
        // A killed process leaves SQLite's native library in its temporary directory.
        List<String> flags = List.of(
                "-XX:TieredStopAtLevel=1", "-XX:ActiveProcessorCount=" + cores, "-Djava.io.tmpdir=" + directory);
        return startJava(
                flags,
                KafkaToDatabaseTest.class,
                kafka.address(),
                topic,
                url,
                prefix,
                directory.toString(),
                Long.toString(pauseMicros));
    }

    private long latestCheckpoint() {
        return Arrays.stream(requireNonNullElse(
                        directory.resolve("state/job").toFile().list(), new String[0]))
                .filter(name -> name.matches("manifest-\\d+"))
                .mapToLong(name -> Long.parseLong(name.substring("manifest-".length())))
                .max()
                .orElse(0);
    }

    private static List<Long> longs(String url, String query) throws SQLException {
        try (Connection connection = Database.at(url).connect()) {
            return TestDatabase.texts(connection, query).stream()
                    .map(Long::valueOf)
                    .toList();
        }
    }
}
