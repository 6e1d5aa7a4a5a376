/**
 * Files of sales, in CSV and in JSON Lines. Each engine reads them with its own connector, beside DuckDB, a columnar engine in
 * native code. Penstock writes them, beside plain loops.
 */
@NullMarked
package dev.penstock.benchmarks.workloads.files;

import org.jspecify.annotations.NullMarked;
