package dev.penstock.examples;

import static dev.penstock.servers.Jobs.await;
import static dev.penstock.servers.Jobs.lines;
import static dev.penstock.servers.Jobs.startJava;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.jdbc.Database;
import dev.penstock.servers.LocalKafka;
import dev.penstock.servers.LocalPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("long")
class AdBillingTest {
    private static final int PARTITIONS = 4;
    private static final int ADS = 30;
    private static final int KILLS = 10;

    private static final String CHARGES =
            "SELECT advertiser || ' ' || extract(epoch FROM minute_start)::bigint || ' ' || cents FROM charges ORDER BY 1";
    private static final String IN_SQL = """
            SELECT advertiser || ' ' || time / 60000 * 60 || ' ' || sum(cents_per_click)
            FROM (SELECT DISTINCT id, ad, time FROM clicks) c JOIN ads USING (ad)
            GROUP BY advertiser, time / 60000 ORDER BY 1
            """;

    private final Random random = new Random(7);
    private final List<AdBilling.Click> sent = new ArrayList<>();
    private long nowMillis = Instant.parse("2026-01-01T00:00:00Z").toEpochMilli();
    private int unreadable;
    private Database database;
    private Producer<String, String> producer;

    @TempDir
    Path directory;

    @Test
    @Timeout(value = 15, unit = TimeUnit.MINUTES)
    void tenKillsAndAnOutageLeaveTheTableThatSqlComputes() throws Exception {
        Assumptions.assumeTrue(LocalPostgres.isInstalled(), "needs PostgreSQL");
        try (LocalPostgres postgres = LocalPostgres.start(false);
                LocalKafka kafka = LocalKafka.start();
                Producer<String, String> client = new KafkaProducer<>(
                        Map.of("bootstrap.servers", kafka.address()), new StringSerializer(), new StringSerializer())) {
            producer = client;
            database = Database.at(postgres.url());
            kafka.createTopic("clicks", PARTITIONS, Map.of());
            String[] arguments = {kafka.address(), postgres.url(), writeAds().toString(), directory.toString()};
            for (int kills = 0; kills < KILLS; kills++) {
                Process billing = start(arguments, 1 + kills % 3);
                clickUntilMoreIsBilled(billing);
                if (kills == 3 || kills == 6) {
                    postgres.stop();
                    click(200);
                    if (kills == 6) {
                        billing.destroyForcibly().waitFor(); // With output that waits for the database.
                        postgres.restart();
                        continue;
                    }
                    postgres.restart();
                    clickUntilMoreIsBilled(billing);
                }
                click(50 + random.nextInt(50));
                billing.destroyForcibly().waitFor();
            }

            for (int partition = 0; partition < PARTITIONS; partition++) {
                send(partition, json(new AdBilling.Click("last", "nobody", "no ad", nowMillis + 600_000)));
            }
            storeClicks();
            List<String> expected = query(IN_SQL);
            Process billing = start(arguments, 2);
            await(() -> query(CHARGES).size() >= expected.size()
                    && lines(directory.resolve("unreadable")).size() >= unreadable);
            billing.destroyForcibly().waitFor();
            assertThat(query(CHARGES)).hasSizeGreaterThan(300).isEqualTo(expected);
            assertThat(lines(directory.resolve("unreadable")))
                    .hasSize(unreadable)
                    .doesNotHaveDuplicates();
            System.out.println(sent.size() + " clicks gave " + expected.size() + " charges");
        }
    }

    private static Process start(String[] arguments, int cores) throws IOException {
        return startJava(
                List.of("-XX:TieredStopAtLevel=1", "-XX:ActiveProcessorCount=" + cores), AdBilling.class, arguments);
    }

    private Path writeAds() throws IOException, SQLException {
        query("CREATE TABLE ads AS SELECT 'ad' || n AS ad, 'firm' || n % 7 AS advertiser, 3 * n AS cents_per_click"
                + " FROM generate_series(1, " + ADS + ") n");
        List<String> lines = new ArrayList<>(List.of("Ad,Advertiser,Cents per click"));
        lines.addAll(query("SELECT concat_ws(',', ad, advertiser, cents_per_click) FROM ads"));
        return Files.write(directory.resolve("ads.csv"), lines);
    }

    private int billed() throws SQLException {
        return query("SELECT 1 FROM pg_tables WHERE tablename = 'charges'").isEmpty()
                ? 0
                : query(CHARGES).size();
    }

    private void clickUntilMoreIsBilled(Process billing) throws Exception {
        int before = billed();
        await(() -> {
            assertThat(billing.isAlive()).as("the job runs").isTrue();
            click(5);
            return billed() > before;
        });
    }

    /** Sends some 20 ms turns of clicks: out of order, a fifth of them repeats, some for unknown ads, a few unreadable. */
    private void click(int turns) throws InterruptedException {
        for (int turn = 0; turn < turns; turn++) {
            for (int i = 0; i < 50; i++) {
                nowMillis += 100;
                AdBilling.Click click = sent.size() > 30 && random.nextInt(5) == 0
                        ? sent.get(sent.size() - 1 - random.nextInt(30))
                        : new AdBilling.Click(
                                "c" + sent.size(),
                                "user" + random.nextInt(500),
                                "ad" + random.nextInt(ADS + 1),
                                nowMillis - random.nextInt(10_000));
                if (click.time() > nowMillis - 30_000) {
                    sent.add(click);
                    send(random.nextInt(PARTITIONS), json(click));
                }
            }
            if (random.nextInt(20) == 0) {
                send(random.nextInt(PARTITIONS), "{cut short " + unreadable++);
            }
            Thread.sleep(20);
        }
    }

    private static String json(AdBilling.Click click) {
        return "{\"id\": \"%s\", \"user\": \"%s\", \"ad\": \"%s\", \"time\": %s}"
                .formatted(click.id(), click.user(), click.ad(), click.time());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A lost click would show in the result.
    private void send(int partition, String value) {
        producer.send(new ProducerRecord<>("clicks", partition, null, value));
    }

    private void storeClicks() throws SQLException {
        query("CREATE TABLE clicks (id TEXT, ad TEXT, time BIGINT)");
        try (Connection connection = database.connect();
                PreparedStatement insert = connection.prepareStatement(
                        "INSERT INTO clicks SELECT * FROM unnest(?::text[], ?::text[], ?::bigint[])")) {
            insert.setObject(1, sent.stream().map(AdBilling.Click::id).toArray(String[]::new));
            insert.setObject(2, sent.stream().map(AdBilling.Click::ad).toArray(String[]::new));
            insert.setObject(3, sent.stream().mapToLong(AdBilling.Click::time).toArray());
            insert.executeUpdate();
        }
    }

    private List<String> query(String sql) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            if (statement.execute(sql)) {
                ResultSet results = statement.getResultSet();
                while (results.next()) {
                    rows.add(results.getString(1));
                }
            }
        }
        return rows;
    }
}
