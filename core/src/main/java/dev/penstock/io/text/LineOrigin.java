package dev.penstock.io.text;

import dev.penstock.io.LineReader;
import java.io.IOException;

/** Where the lines of a {@link LineReader} lie in their file. That class describes the methods. */
public interface LineOrigin {
    String name();

    boolean startsFile();

    boolean endsFile();

    boolean isPipe();

    LineReader openAtStart() throws IOException;

    Object position(long offset);

    long lineEndsBefore() throws IOException;
}
