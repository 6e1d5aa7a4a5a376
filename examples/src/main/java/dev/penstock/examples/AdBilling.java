package dev.penstock.examples;

import dev.penstock.Penstock;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.formats.Csv;
import dev.penstock.formats.JsonLines;
import dev.penstock.io.Sinks;
import dev.penstock.jdbc.Database;
import dev.penstock.jdbc.Jdbc;
import dev.penstock.job.JobConfig;
import dev.penstock.kafka.Kafka;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import dev.penstock.state.SetState;
import dev.penstock.state.StateSpec;
import dev.penstock.state.StateSpecs;
import dev.penstock.window.Windows;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;

/**
 * Bills advertisers for clicks, minute by minute. Clicks come from the Kafka topic {@code clicks}, as JSON, and may be delivered
 * more than once; prices come from a CSV file; charges go to the table {@code charges}. Kill it whenever you like and start it
 * again: every click is billed once.
 */
public final class AdBilling {
    /** A click, with its time in epoch milliseconds. */
    record Click(String id, String user, String ad, long time) {}

    record Ad(String ad, String advertiser, long centsPerClick) {}

    record Charge(String advertiser, Instant minuteStart, long cents) {}

    private static final StateSpec<SetState<String>> SEEN = StateSpecs.set("seen", Duration.ofHours(1));

    private AdBilling() {}

    /** Takes Kafka's address, the database's JDBC URL, the file of ads and a directory for checkpoints. */
    public static void main(String[] args) throws SQLException {
        Map<String, String> kafka = Map.of("bootstrap.servers", args[0], "group.id", "ad-billing");
        Database database = Database.at(args[1]);
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE IF NOT EXISTS charges"
                    + " (advertiser VARCHAR(200), minute_start TIMESTAMP WITH TIME ZONE, cents BIGINT)");
        }

        Pipeline p = Pipeline.create();
        Stage<Ad> ads = p.readFrom(Csv.source(Path.of(args[2]), Ad.class)).setName("ads");
        Stage<Click> clicks = p.readFrom(Kafka.source(kafka, "clicks", JsonLines.format(Click.class)))
                .withTimestamps(Click::time, Duration.ofSeconds(30))
                .setName("clicks");
        clicks.groupingKey(Click::user)
                .<Click>process((click, context) -> {
                    if (context.state(SEEN).addIfAbsent(click.id()).read()) {
                        context.emit(click);
                    }
                })
                .setName("drop repeats")
                .hashJoin(ads, Click::ad, Ad::ad, (click, ad) -> ad)
                .setName("price")
                .groupingKey(Ad::advertiser)
                .window(Windows.tumbling(Duration.ofMinutes(1)))
                .aggregate(Aggregates.summingLong(Ad::centsPerClick))
                .setName("sum")
                .map(sum -> new Charge(sum.key(), Instant.ofEpochMilli(sum.start()), sum.result()))
                .writeTo(Jdbc.sink(database, "charges", Charge.class))
                .setName("charges");
        clicks.failures()
                .map(bad -> bad.location() + ": " + bad.item())
                .writeTo(Sinks.files(Path.of(args[3], "unreadable")))
                .setName("unreadable");

        JobConfig config = new JobConfig()
                .setName("ad-billing")
                .setCheckpointDirectory(Path.of(args[3]))
                .setCheckpointInterval(Duration.ofSeconds(1));
        try (Penstock engine = Penstock.bootstrap()) {
            engine.newJob(p, config).join();
        }
    }
}
