package dev.penstock.examples;

import dev.penstock.Penstock;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import dev.penstock.window.Windows;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;

/** Groups page views, which arrive out of order, into each user's visits. A visit ends after half an hour of silence. */
public final class UserSessions {
    record View(String user, String page, long time) {}

    record Visit(String user, Instant start, List<String> pages) {}

    private UserSessions() {}

    public static void main(String[] args) {
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(Sources.items(List.of(
                        view("u1", "/", "09:00"),
                        view("u2", "/docs", "09:05"),
                        view("u1", "/cart", "09:20"),
                        view("u1", "/shoes", "09:12"),
                        view("u1", "/orders", "11:40"))))
                .addTimestamps(View::time, Duration.ofMinutes(10))
                .apply(UserSessions::visits)
                .writeTo(Sinks.logger());
        try (Penstock engine = Penstock.bootstrap()) {
            engine.newJob(pipeline).join();
        }
    }

    static Stage<Visit> visits(Stage<View> views) {
        return views.groupingKey(View::user)
                .window(Windows.session(Duration.ofMinutes(30)))
                .aggregate(Aggregates.toList())
                .map(session -> new Visit(
                        session.key(),
                        Instant.ofEpochMilli(session.start()),
                        session.result().stream()
                                .sorted(Comparator.comparingLong(View::time))
                                .map(View::page)
                                .toList()));
    }

    private static View view(String user, String page, String time) {
        return new View(user, page, Instant.parse("2026-03-02T" + time + ":00Z").toEpochMilli());
    }
}
