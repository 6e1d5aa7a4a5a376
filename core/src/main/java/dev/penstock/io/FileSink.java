package dev.penstock.io;

import dev.penstock.internal.Millis;
import dev.penstock.io.file.LineEncoder;
import dev.penstock.io.file.OldOutput;
import dev.penstock.io.file.PartWriter;
import dev.penstock.io.file.Rolling;
import dev.penstock.io.file.SingleFileWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;

/** Writes text files exactly once; see {@link Sinks#files(Path)}. Each option returns a new sink. */
public final class FileSink<T> implements Sink<T> {
    private final String path;
    private final OutputFormat<? super T> format;
    private final OldOutput oldOutput;
    private final Rolling rolling;
    private final boolean singleFile;

    FileSink(Path path, OutputFormat<? super T> format) {
        this(
                path.toFile().getAbsolutePath(),
                format,
                OldOutput.REFUSE,
                Rolling.AT_CHECKPOINTS,
                /* singleFile= */ false);
    }

    private FileSink(
            String path, OutputFormat<? super T> format, OldOutput oldOutput, Rolling rolling, boolean singleFile) {
        if (singleFile && !rolling.equals(Rolling.AT_CHECKPOINTS)) {
            throw new IllegalStateException("A single file cannot roll: drop singleFile() or the roll option");
        }
        this.path = path;
        this.format = format;
        this.oldOutput = oldOutput;
        this.rolling = rolling;
        this.singleFile = singleFile;
    }

    /** Makes the path one file, which one task writes in order. It appears whole, when the input has ended. */
    public FileSink<T> singleFile() {
        return new FileSink<>(path, format, oldOutput, rolling, /* singleFile= */ true);
    }

    /** Deletes the output of other runs, once this run's first output commits. Other files in the directory stay. */
    public FileSink<T> replace() {
        return new FileSink<>(path, format, OldOutput.REPLACE, rolling, singleFile);
    }

    /** Keeps the output of other runs, and adds to it. */
    public FileSink<T> append() {
        return new FileSink<>(path, format, OldOutput.APPEND, rolling, singleFile);
    }

    /** Closes a part as soon as it holds this many bytes. A line is never cut. */
    public FileSink<T> rollAtBytes(long bytes) {
        if (bytes <= 0) {
            throw new IllegalArgumentException("The size of a part must be positive, but is " + bytes);
        }
        return new FileSink<>(path, format, oldOutput, new Rolling(bytes, rolling.intervalMillis()), singleFile);
    }

    /** Keeps a part open, and invisible, until the first checkpoint at which it is this old. That gives fewer files. */
    public FileSink<T> rollEvery(Duration interval) {
        long intervalMillis = Millis.positive("The roll interval", interval);
        return new FileSink<>(path, format, oldOutput, new Rolling(rolling.sizeBytes(), intervalMillis), singleFile);
    }

    @Override
    public String name() {
        return format.name();
    }

    @Override
    public int maxParallelism() {
        return singleFile ? 1 : Integer.MAX_VALUE;
    }

    @Override
    public Guarantee guarantee() {
        return Guarantee.EXACTLY_ONCE;
    }

    @Override
    public void check(ConnectorContext context) throws IOException {
        if (singleFile) {
            SingleFileWriter.check(Path.of(path), oldOutput, context);
        } else {
            PartWriter.check(Path.of(path), oldOutput, context);
        }
    }

    @Override
    public TransactionalWriter<T> open(ConnectorContext context) {
        LineEncoder<T> encoder = new LineEncoder<>(format.forTask());
        return singleFile
                ? new SingleFileWriter<>(Path.of(path), encoder, oldOutput, context)
                : new PartWriter<>(Path.of(path), encoder, oldOutput, rolling, context);
    }
}
