package dev.penstock.io;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import dev.penstock.aggregate.Aggregates;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.simulation.Rig;
import dev.penstock.window.WindowResult;
import dev.penstock.window.Windows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Counts each line of some logs in a window, so that a line which is lost, repeated or late shows in the output. */
final class WatchedJob implements AutoCloseable {
    static final int LAG_MILLIS = 50;

    private static final String HEADER = "#" + "column,".repeat(60) + "\n";
    private static final Path OUT = Path.of("/simulated/out");

    final Rig rig;
    final List<String> expected = new ArrayList<>();
    private final Path directory;
    private final String glob;
    private long nowMillis = 1000;

    WatchedJob(Path directory, String glob, long seed) {
        this.directory = directory;
        this.glob = glob;
        this.rig = new Rig(seed);
    }

    void start(int parallelism) {
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(Sources.watchFiles(directory, glob))
                .withTimestamps(WatchedJob::timeOf, Duration.ofMillis(LAG_MILLIS))
                .setParallelism(parallelism)
                .filter(line -> !line.startsWith("#"))
                .groupingKey(line -> line)
                .window(Windows.tumbling(Duration.ofMillis(10)))
                .aggregate(Aggregates.counting())
                .writeTo(Sinks.files(OUT, (WindowResult<String, Long> count) -> count.key() + " x" + count.result()));
        rig.start(pipeline);
    }

    private static long timeOf(String line) {
        return line.startsWith("#") ? 0 : Long.parseLong(line.substring(0, line.indexOf(',')));
    }

    /** Appends a line that trails the present by that much. Every file starts with the same wide header. */
    void write(String name, int delayMillis) throws IOException {
        nowMillis += 20;
        String line = (nowMillis - delayMillis) + "," + expected.size();
        expected.add(line + " x1");
        Path file = directory.resolve(name);
        boolean isNew = Files.notExists(file) || Files.size(file) == 0;
        Files.writeString(file, (isNew ? HEADER : "") + line + "\n", CREATE, APPEND);
    }

    /** Lets the job look at the files, and read what it finds. */
    void look() {
        rig.advance(150);
        rig.settle();
    }

    /** Closes all windows with a line in one new file, while the others are quiet. */
    List<String> results() throws IOException {
        Files.writeString(directory.resolve("last.log"), (nowMillis + 1000) + ",last\n");
        look();
        rig.checkpoint();
        rig.checkpoint();
        return rig.lines(OUT);
    }

    @Override
    public void close() {
        rig.host.close();
    }
}
