package dev.penstock.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.pipeline.Pipeline;
import dev.penstock.simulation.Rig;
import dev.penstock.simulation.Warnings;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The file connectors inside a job that is checkpointed and restored. Their input is on the real disk. */
@ExtendWith(Warnings.class)
class FileJobsTest {
    private static final Path OUT = Path.of("/simulated/out");

    private final Rig rig = new Rig();
    private final Pipeline pipeline = Pipeline.create();

    @TempDir
    Path input;

    private void append(String name, String text) throws IOException {
        Files.writeString(input.resolve(name), text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    private void watch() {
        pipeline.readFrom(Sources.watchFiles(input)).withoutTimestamps().writeTo(Sinks.files(OUT));
        rig.start(pipeline);
        rig.checkpoint();
    }

    @Test
    void aHalfWrittenLineWaitsAcrossACrash() throws IOException {
        append("log", "a\nb");
        watch();
        rig.crash();
        rig.start(pipeline);
        append("log", "c\n");
        rig.checkpoint();
        rig.checkpoint();
        assertThat(rig.lines(OUT)).containsExactly("a", "bc");
    }

    @ParameterizedTest
    @ValueSource(strings = {"renamed", "copied and truncated", "gzipped"})
    void aFileThatIsRotatedWhileTheJobIsDownGivesEachLineOnce(String how) throws IOException {
        Path log = input.resolve("app.log");
        append("app.log", "a\n");
        watch();
        append("app.log", "b\n");
        rig.advance(200);
        rig.crash();

        append("app.log", "c\n");
        Path rotated = input.resolve(how.equals("gzipped") ? "app.log.1.gz" : "app.log.1");
        if (how.equals("renamed")) {
            Files.move(log, rotated);
        } else {
            try (OutputStream file = Files.newOutputStream(rotated);
                    OutputStream out = how.equals("gzipped") ? new GZIPOutputStream(file) : file) {
                Files.copy(log, out);
            }
        }
        Files.setLastModifiedTime(rotated, FileTime.from(Instant.now().minusSeconds(60)));
        Files.writeString(log, "d\n");
        rig.start(pipeline);
        rig.checkpoint();
        rig.checkpoint();
        assertThat(rig.lines(OUT)).containsExactly("a", "b", "c", "d");
    }

    @Test
    void anotherRunsOutputIsRefusedUnlessAppendedToOrReplaced() throws IOException {
        FileSink<String> files = Sinks.files(OUT);
        write("a", files);
        assertThatThrownBy(() -> write("b", files)).hasMessageContainingAll("another run", "append()", "replace()");
        write("c", files.append());
        assertThat(rig.lines(OUT)).containsExactlyInAnyOrder("a", "c");
        write("d", files.replace());
        assertThat(rig.lines(OUT)).containsExactly("d");
    }

    private void write(String line, Sink<String> sink) {
        Pipeline job = Pipeline.create();
        job.readFrom(Sources.items(line)).writeTo(sink);
        rig.start(job, Rig.config().startAfresh());
        rig.job.join();
    }
}
