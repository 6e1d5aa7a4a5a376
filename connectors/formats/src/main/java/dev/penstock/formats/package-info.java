/**
 * CSV and JSON Lines, to and from records, plain classes and maps. {@link dev.penstock.formats.Csv} and
 * {@link dev.penstock.formats.JsonLines} are the entry points; core's file source and sink handle the files.
 */
@NullMarked
package dev.penstock.formats;

import org.jspecify.annotations.NullMarked;
