package dev.penstock.formats.csv;

import java.io.IOException;
import java.util.function.Predicate;

/** The first rows of a file, which are the same for each of its splits. */
interface Sample {
    /** Shows rows to the visitor, which returns whether it needs more. */
    void visit(Predicate<Cells> visitor) throws IOException;
}
