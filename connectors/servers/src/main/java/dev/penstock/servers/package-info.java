/**
 * A real Kafka broker and a real PostgreSQL server on loopback, for the project's tests and benchmarks.
 * This module is not published.
 */
@NullMarked
package dev.penstock.servers;

import org.jspecify.annotations.NullMarked;
