package dev.penstock.formats;

import org.jspecify.annotations.Nullable;

/** Turns the text of a cell that is not empty into a value. */
interface CellParser {
    @Nullable
    Object parse(String text) throws BadCell;
}
