/**
 * Reading and writing Kafka and PostgreSQL, with checkpoints on, against the same work done with their bare clients.
 * Both run in one JVM, which starts the server, so that they share its state.
 */
@NullMarked
package dev.penstock.benchmarks.workloads.servers;

import org.jspecify.annotations.NullMarked;
