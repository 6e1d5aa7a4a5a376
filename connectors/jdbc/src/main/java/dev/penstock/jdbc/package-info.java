/**
 * The JDBC connector: a streaming source that splits a query into ranges, and an exactly-once sink.
 * It uses only the public contracts of {@code dev.penstock.io}.
 */
@NullMarked
package dev.penstock.jdbc;

import org.jspecify.annotations.NullMarked;
