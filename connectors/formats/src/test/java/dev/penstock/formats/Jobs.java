package dev.penstock.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.Penstock;
import dev.penstock.io.FileSink;
import dev.penstock.io.Sinks;
import dev.penstock.io.Source;
import dev.penstock.io.Sources;
import dev.penstock.job.Failure;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Runs sources and sinks on a real engine, over files in a test's directory. */
final class Jobs {
    private Jobs() {}

    record Outcome<T>(List<T> items, List<Failure> failures) {
        /** Each failure as its location and its message. */
        List<String> messages() {
            return failures.stream()
                    .map(failure -> failure.location() + ": " + failure.cause().getMessage())
                    .toList();
        }
    }

    static Path file(Path directory, String text) throws IOException {
        return Files.writeString(directory.resolve("in.txt"), text);
    }

    static <T> List<T> read(Source<T> source) {
        try (Penstock engine = Penstock.embedded()) {
            return engine.collect(Pipeline.create().readFrom(source).setParallelism(1));
        }
    }

    static <T> Outcome<T> attempt(Source<T> source) {
        return attempt(source, 1);
    }

    static <T> Outcome<T> attempt(Source<T> source, int parallelism) {
        try (Penstock engine = Penstock.embedded()) {
            Pipeline pipeline = Pipeline.create();
            Stage<T> items = pipeline.readFrom(source).setParallelism(parallelism);
            items.writeTo(Sinks.list("items")).setParallelism(1);
            items.failures().writeTo(Sinks.list("failures")).setParallelism(1);
            engine.newJob(pipeline).join();
            return new Outcome<>(
                    List.copyOf(engine.<T>getList("items")), List.copyOf(engine.<Failure>getList("failures")));
        }
    }

    static <T> void write(List<T> items, FileSink<T> sink) {
        try (Penstock engine = Penstock.embedded()) {
            Pipeline pipeline = Pipeline.create();
            pipeline.readFrom(Sources.items(items)).writeTo(sink);
            engine.newJob(pipeline).join();
        }
    }

    static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new java.util.zip.GZIPOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }
}
