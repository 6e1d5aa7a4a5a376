package dev.penstock.formats;

import java.util.List;

/**
 * How one file is laid out.
 *
 * @param rowsAboveData the records before the first row of data: titles, empty rows and the header
 * @param names of the columns; none in an empty file
 * @param quotesAll whether the file quotes every cell, so that quotes say nothing about a cell
 */
record Layout(char separator, int rowsAboveData, List<String> names, boolean quotesAll) {}
