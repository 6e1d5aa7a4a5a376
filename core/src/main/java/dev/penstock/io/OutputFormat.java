package dev.penstock.io;

import java.io.IOException;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Turns the items of a {@link FileSink} into lines of text, which the sink writes as UTF-8. */
@FunctionalInterface
public interface OutputFormat<T> extends Serializable {
    /** The text of an item, without a line ending. An exception makes the item a bad record. */
    CharSequence line(T item) throws Exception;

    /**
     * The first line of a file, or null for none. Asked after {@link #line} of the file's first item, so it may depend on
     * that item; for a single file without items it is asked all the same.
     */
    default @Nullable String header() throws Exception {
        return null;
    }

    /**
     * Told, before any item, that a single file goes on from an earlier run or a checkpoint, and how that file starts.
     * A format with a header follows that header, or throws an exception, which fails the job.
     */
    default void continueUnder(String firstLine) throws IOException {}

    /** What follows each line. */
    default String lineEnding() {
        return "\n";
    }

    /** How the names of part files end. */
    default String extension() {
        return ".txt";
    }

    /** The default name of the sink's stage. */
    default String name() {
        return "filesSink";
    }

    /** The instance that one task uses. A format that keeps state, such as a buffer, returns a new one. */
    default OutputFormat<T> forTask() {
        return this;
    }
}
