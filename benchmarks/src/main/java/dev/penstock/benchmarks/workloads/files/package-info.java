/**
 * Revenue per product from files of sales, in CSV and in JSON Lines. Each engine reads them with its own connector,
 * and DuckDB shows what a columnar engine in native code makes of the same files.
 */
@NullMarked
package dev.penstock.benchmarks.workloads.files;

import org.jspecify.annotations.NullMarked;
