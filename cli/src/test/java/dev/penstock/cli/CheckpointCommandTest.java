package dev.penstock.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.Penstock;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.cli.Shell.Result;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import dev.penstock.pipeline.Pipeline;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckpointCommandTest {
    @TempDir
    Path directory;

    private enum Region {
        NORTH
    }

    /** The command does not have these classes. */
    private record Cursor(Region region, long offset, String token) {}

    private void suspendAJob(String name) throws InterruptedException {
        Semaphore counted = new Semaphore(0);
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(Sources.<long[]>builder("orders", context -> new long[1])
                        .replay(next -> new Cursor(Region.NORTH, next[0], "a\033[2J"), (next, cursor) -> {})
                        .<Long>endless((next, out) -> {
                            while (next[0] < 1000) {
                                out.add(next[0]++);
                            }
                        }))
                .withTimestamps(order -> 1000 * order, Duration.ZERO)
                .groupingKey(order -> order)
                .rollingAggregate(Aggregates.counting())
                .setName("totals")
                .writeTo(Sinks.forEach(total -> counted.release()));
        try (Penstock engine = Penstock.embedded()) {
            Job job = engine.newJob(pipeline, config(name));
            counted.acquire(1000);
            job.suspend();
        }
    }

    private JobConfig config(String name) {
        return new JobConfig().setName(name).setCheckpointDirectory(directory.resolve("state"));
    }

    @Test
    void showsStagesSizesAndPositionsAndNamesDamage() throws Exception {
        suspendAJob("shop");
        Pipeline once = Pipeline.create();
        once.readFrom(Sources.items(1)).writeTo(Sinks.files(directory.resolve("out")));
        try (Penstock engine = Penstock.embedded()) {
            engine.newJob(once, config("import")).join();
        }
        Shell shell = new Shell(directory);
        Result all = shell.run("penstock checkpoint inspect state");
        assertThat(all.status()).as(all.err()).isZero();
        assertThat(all.out().replaceAll("run [-\\w]+", "run R").replaceAll("[\\d,]{3,} bytes", "N bytes"))
                .isEqualTo("""
                        state/import: checkpoint 4 of run R, completed

                        state/shop: checkpoint 3 of run R, N bytes
                          orders: positions in orders, N bytes
                            split 0 at CustomPosition[finished=false, saved=Cursor[offset=1000, region=NORTH, \
                        token=a?[2J], splits=1], latest event 1970-01-01T00:16:39Z
                          totals: rolling aggregate counting, by java.lang.Long, N bytes
                        """);

        Files.write(directory.resolve("state/shop/data-3-1"), new byte[] {1, 2, 3, 4}, StandardOpenOption.WRITE);
        Result damaged = shell.run("penstock checkpoint inspect state/shop");
        assertThat(damaged.status()).isOne();
        assertThat(damaged.err().lines()).singleElement().asString().contains("state/shop/data-3-1 is damaged");
    }

    @Test
    void showsHowFarEachWatchedFileIsRead() throws Exception {
        Path logs = Files.createDirectory(directory.resolve("logs"));
        Files.writeString(logs.resolve("app.log"), "a\nbc\n");
        Semaphore read = new Semaphore(0);
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(Sources.watchFiles(logs)).withoutTimestamps().writeTo(Sinks.forEach(line -> read.release()));
        try (Penstock engine = Penstock.embedded()) {
            Job job = engine.newJob(pipeline, config("logs"));
            read.acquire(2);
            job.suspend();
        }
        assertThat(new Shell(directory).run("penstock checkpoint inspect state").out())
                .containsPattern("split \\d+ at app.log line 3 \\(byte 5\\)\n");
    }

    @ParameterizedTest
    @CsvSource({"inspect gone, no such directory", "inspect ., holds no checkpoint", "'', subcommand"})
    void wrongUsageGetsOneLine(String arguments, String cause) throws Exception {
        Result result = new Shell(directory).run("penstock checkpoint " + arguments);
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err().lines()).singleElement().asString().contains(cause);
    }
}
