package dev.penstock.examples;

import dev.penstock.Penstock;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import dev.penstock.state.SetState;
import dev.penstock.state.StateSpec;
import dev.penstock.state.StateSpecs;
import dev.penstock.window.Windows;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Counts each ad's clicks by the minute. A user's further clicks on an ad within an hour of a counted one do not count. */
public final class UniqueClicks {
    private static final StateSpec<SetState<String>> SEEN = StateSpecs.set("seen", Duration.ofHours(1));

    record Click(String user, String ad, long time) {}

    private UniqueClicks() {}

    public static void main(String[] args) {
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(Sources.items(List.of(
                        click("u1", "shoes", "09:00:05"),
                        click("u1", "shoes", "09:00:06"),
                        click("u2", "shoes", "09:00:40"),
                        click("u1", "hats", "09:00:30"),
                        click("u1", "shoes", "10:15:00"))))
                .addTimestamps(Click::time, Duration.ofSeconds(30))
                .apply(UniqueClicks::firsts)
                .groupingKey(Click::ad)
                .window(Windows.tumbling(Duration.ofMinutes(1)))
                .aggregate(Aggregates.counting())
                .map(total -> Instant.ofEpochMilli(total.start()) + " " + total.key() + ": " + total.result())
                .writeTo(Sinks.logger());
        try (Penstock engine = Penstock.bootstrap()) {
            engine.newJob(pipeline).join();
        }
    }

    static Stage<Click> firsts(Stage<Click> clicks) {
        return clicks.groupingKey(Click::user).process((click, context) -> {
            if (context.state(SEEN).addIfAbsent(click.ad()).read()) {
                context.emit(click);
            }
        });
    }

    private static Click click(String user, String ad, String time) {
        return new Click(user, ad, Instant.parse("2026-03-02T" + time + "Z").toEpochMilli());
    }
}
