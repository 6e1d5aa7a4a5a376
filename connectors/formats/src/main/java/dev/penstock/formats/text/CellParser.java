package dev.penstock.formats.text;

import org.jspecify.annotations.Nullable;

/** Turns the text of a cell that is not empty into a value. */
public interface CellParser {
    @Nullable
    Object parse(String text) throws BadCell;
}
