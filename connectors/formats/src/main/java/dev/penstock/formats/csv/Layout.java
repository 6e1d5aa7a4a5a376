package dev.penstock.formats.csv;

import java.util.List;

/**
 * How one file is laid out.
 *
 * @param rowsAboveData the records before the first row of data: titles, empty rows and the header
 * @param names of the columns; none in an empty file
 * @param quotesAll whether the file quotes every cell, so that quotes say nothing about a cell
 * @param header as the file has it, before any renaming
 */
record Layout(char separator, int rowsAboveData, List<String> names, boolean quotesAll, Header header) {
    Layout withSeparator(char other) {
        return new Layout(other, rowsAboveData, names, quotesAll, header);
    }
}
