package dev.penstock.engine.op.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.aggregate.Aggregates;
import dev.penstock.io.Sinks;
import dev.penstock.io.Source;
import dev.penstock.io.Sources;
import dev.penstock.job.JobConfig;
import dev.penstock.job.JobStatus;
import dev.penstock.job.Metric;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import dev.penstock.simulation.Rig;
import dev.penstock.simulation.Warnings;
import dev.penstock.window.WindowResult;
import dev.penstock.window.Windows;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Bounded splits are read in order of time, so few events wait in open windows. */
@ExtendWith(Warnings.class)
class TimeOrderTest {
    private static final int EVENTS = 600_000;
    private static final Path OUT = Path.of("/simulated/out");

    private final Rig rig = new Rig();
    private final Pipeline pipeline = Pipeline.create();
    private long read;
    private long counted;
    private long mostWaiting;
    private int open;
    private int mostOpen;

    /** How the events of one ordered series are divided. */
    enum Layout {
        IN_ORDER,
        SHUFFLED,
        INTERLEAVED;

        long time(int split, int splits, long index) {
            long place = this == SHUFFLED ? split * 7919L % splits : split;
            return this == INTERLEAVED ? index * splits + split : place * (EVENTS / splits) + index;
        }
    }

    private Source<Long> source(Layout layout, int splits) {
        return Sources.<int[]>builder("parts", splits, (context, split) -> {
                    mostOpen = Math.max(mostOpen, ++open);
                    return new int[] {split, 0};
                })
                .<Integer>replay(cursor -> cursor[1], (cursor, position) -> cursor[1] = position)
                .onClose(cursor -> open--)
                .bounded((cursor, out) -> {
                    if (cursor[1] < EVENTS / splits) {
                        out.add(layout.time(cursor[0], splits, cursor[1]++));
                    } else {
                        out.finish();
                    }
                });
    }

    private Stage<Long> counts(Stage<Long> times) {
        return times.peek(time -> mostWaiting = Math.max(mostWaiting, ++read - counted))
                .addTimestamps(time -> time, Duration.ZERO)
                .window(Windows.tumbling(Duration.ofSeconds(1)))
                .aggregate(Aggregates.counting())
                .map(WindowResult::result)
                .peek(count -> counted += count);
    }

    @ParameterizedTest
    @CsvSource({
        "IN_ORDER, 24, 1",
        "SHUFFLED, 24, 1",
        "INTERLEAVED, 24, 2",
        "IN_ORDER, 2000, 2",
        "SHUFFLED, 2000, 3",
        "INTERLEAVED, 100, 1"
    })
    void fewEventsWaitHoweverTheyAreDivided(Layout layout, int splits, int threads) {
        counts(pipeline.readFrom(source(layout, splits))).writeTo(Sinks.noop());
        rig.engine.setThreads(threads);
        rig.start(pipeline, new JobConfig());
        rig.job.join();
        assertThat(counted).isEqualTo(EVENTS);
        assertThat(mostWaiting).isLessThan(EVENTS / 4);
        assertThat(mostOpen).isLessThanOrEqualTo(64 * threads);
        assertThat(open).isZero();
    }

    @Test
    void aRestoreGoesOnWithTheSplitsThatWereClosed() throws IOException {
        counts(pipeline.readFrom(source(Layout.SHUFFLED, 300))).writeTo(Sinks.files(OUT));
        rig.submit(pipeline, Rig.config(), rig.disk);
        while (read < EVENTS / 3) {
            rig.scheduler.advance(1);
            rig.scheduler.step();
        }
        rig.job.suspend();
        assertThat(rig.job.getStatus()).isEqualTo(JobStatus.SUSPENDED);
        rig.crash();
        rig.engine.setThreads(1);
        rig.start(pipeline);
        rig.job.join();
        assertThat(rig.lines(OUT)).hasSize(EVENTS / 1000).containsOnly("1000");
        assertThat(read).isEqualTo(EVENTS);
    }

    @Test
    void plainAndCompressedFilesAreReadWholeThoughTheyAreReopened(@TempDir Path directory) throws IOException {
        int files = 100;
        for (int file = 0; file < files; file++) {
            boolean compressed = file % 2 == 0;
            OutputStream plain = Files.newOutputStream(directory.resolve(file + (compressed ? ".gz" : ".txt")));
            StringBuilder lines = new StringBuilder();
            for (int line = 0; line < 2000; line++) {
                lines.append(line * files + file).append('\n');
            }
            try (OutputStream out = compressed ? new GZIPOutputStream(plain) : plain) {
                out.write(lines.toString().getBytes(StandardCharsets.UTF_8));
            }
        }
        counts(pipeline.readFrom(Sources.files(directory)).map(Long::valueOf)).writeTo(Sinks.files(OUT));
        rig.engine.setThreads(1);
        rig.start(pipeline, new JobConfig());
        rig.job.join();
        assertThat(rig.lines(OUT)).hasSize(200).containsOnly("1000");
        assertThat(rig.job.getMetrics().total(Metric.INPUT_DONE))
                .isEqualTo(rig.job.getMetrics().total(Metric.INPUT_SIZE));
    }
}
