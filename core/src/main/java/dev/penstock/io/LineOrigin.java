package dev.penstock.io;

import java.io.IOException;

/** Where the lines of a {@link LineReader} lie in their file. That class describes the methods. */
interface LineOrigin {
    String name();

    boolean startsFile();

    boolean endsFile();

    boolean isPipe();

    LineReader openAtStart() throws IOException;

    Object position(long offset);

    long lineEndsBefore() throws IOException;
}
