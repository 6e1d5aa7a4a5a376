/**
 * Internal: finding the layout of a CSV file, and reading and writing its rows.
 */
@NullMarked
package dev.penstock.formats.csv;

import org.jspecify.annotations.NullMarked;
