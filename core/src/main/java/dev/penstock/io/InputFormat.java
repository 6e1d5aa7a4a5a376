package dev.penstock.io;

import dev.penstock.function.Fn;
import dev.penstock.io.text.ParsedLines;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Turns the lines of a {@link FileSource} into records, while the source lists, splits, decompresses and decodes. */
public interface InputFormat<T> extends Serializable {
    /** The default name of the source's stage. */
    String name();

    /** Whether every line is the start of a record. If not, a large file is {@linkplain #skim skimmed} to cut it. */
    default boolean isSplittable() {
        return true;
    }

    /** Reads records from the lines of one split. The result tells the position of {@code lines}, and closes them. */
    SplitReader<T> read(LineReader lines) throws Exception;

    /** Passes over records as cheaply as it can. A file is cut only where this reader has a position. */
    default SplitReader<?> skim(LineReader lines) throws Exception {
        return read(lines);
    }

    /** A format with a record on each line. A null from {@code parser} skips the line; an exception makes it a bad record. */
    static <T> InputFormat<T> eachLine(String name, Fn<String, ? extends @Nullable T> parser) {
        return new ParsedLines.Format<>(name, parser);
    }
}
