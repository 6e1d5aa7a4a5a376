package dev.penstock.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.job.Job;
import dev.penstock.pipeline.Pipeline;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import java.util.stream.Stream;

/** Collects all that a job shows or stores, to be searched for secrets. Until it is closed, it takes every log record. */
public final class Transcript implements AutoCloseable {
    private final Logger root = Logger.getLogger("");
    private final Handler[] formerHandlers = root.getHandlers();
    private final Level formerLevel = root.getLevel();
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final PrintStream out = new PrintStream(bytes, true, UTF_8);
    private final Handler handler = new StreamHandler(out, new SimpleFormatter());

    /** Starts to collect the log, down to the level of debugging. */
    public Transcript() {
        Arrays.stream(formerHandlers).forEach(root::removeHandler);
        handler.setLevel(Level.ALL);
        root.addHandler(handler);
        root.setLevel(Level.FINE);
    }

    /** Adds a failure with its causes. */
    public void add(Throwable failure) {
        failure.printStackTrace(out);
    }

    /** Adds a job's plan, its metrics and the files under a directory. */
    public void add(Pipeline pipeline, Job job, Path directory) throws IOException {
        out.println(pipeline.explain() + pipeline.toDotString() + pipeline.toPlan() + job + job.getMetrics());
        try (Stream<Path> files = Files.walk(directory)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Files.copy(file, out);
            }
        }
    }

    /** All that was collected. */
    public String text() {
        handler.flush();
        return bytes.toString(StandardCharsets.ISO_8859_1);
    }

    @Override
    public void close() {
        root.removeHandler(handler);
        root.setLevel(formerLevel);
        Arrays.stream(formerHandlers).forEach(root::addHandler);
    }
}
