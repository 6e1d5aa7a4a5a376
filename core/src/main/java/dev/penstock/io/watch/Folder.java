package dev.penstock.io.watch;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;

/** The files to watch, and how to get at their text. */
public interface Folder {
    /** What names are relative to. */
    Path directory();

    /** The names that the user asked for. */
    List<String> selectedNames() throws IOException;

    /** Whether the user asked for a file of this name, if there were one. */
    boolean wouldSelect(String name);

    /** Decompresses the bytes of a file that is in gzip. */
    InputStream decompress(InputStream bytes, String name) throws IOException;

    /** Names the file in an error from reading it. */
    IOException unreadable(String name, IOException cause);
}
