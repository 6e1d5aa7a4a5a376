package dev.penstock.io;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;

/** Names for files in the engine's spill directory, which is cleared after a crash. */
public interface TemporaryFiles extends Closeable {
    /** A path at which to create a file, before asking for the next. */
    Path newFile() throws IOException;

    /** Deletes those of the files that still exist. */
    @Override
    void close() throws IOException;
}
