package dev.penstock.engine.checkpoint;

import dev.penstock.Penstock;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.job.EngineConfig;
import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import dev.penstock.window.Windows;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * The program that {@link KillTest} kills: files in, a de-duplication, windows and running counts, files out. Its
 * arguments are a directory, a number of threads, and how long each line takes, in microseconds.
 */
final class KilledJob {
    private KilledJob() {}

    private record Event(String user, long time) {}

    public static void main(String[] args) {
        Path directory = Path.of(args[0]);
        long lineNanos = 1000 * Long.parseLong(args[2]);
        Pipeline pipeline = Pipeline.create();
        Stage<Event> events = pipeline.readFrom(Sources.files(directory.resolveSibling("input")))
                .peek(line -> LockSupport.parkNanos(lineNanos))
                .map(line -> new Event(line.split(",", -1)[0], Long.parseLong(line.split(",", -1)[1])))
                .addTimestamps(Event::time, Duration.ofMillis(50));
        events.distinct()
                .groupingKey(Event::user)
                .window(Windows.sliding(Duration.ofMillis(400), Duration.ofMillis(200)))
                .aggregate(Aggregates.counting())
                .writeTo(Sinks.files(directory.resolve("windows")));
        events.groupingKey(Event::user)
                .rollingAggregate(Aggregates.counting())
                .writeTo(Sinks.files(directory.resolve("counts")).rollEvery(Duration.ofMillis(60)));
        events.writeTo(Sinks.files(directory.resolve("copy").resolve("events")).singleFile());
        JobConfig config = new JobConfig()
                .setName("killed")
                .setCheckpointDirectory(directory.resolve("state"))
                .setCheckpointInterval(Duration.ofMillis(5));
        try (Penstock engine = Penstock.embedded(new EngineConfig().setThreads(Integer.parseInt(args[1])))) {
            Job job = engine.newJob(pipeline, config);
            System.out.println("started");
            job.join();
        }
    }
}
