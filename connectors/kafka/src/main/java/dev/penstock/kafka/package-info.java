/**
 * The Kafka connector: a source with a split for each partition, and an exactly-once sink.
 * It uses only the public contracts of {@code dev.penstock.io}.
 */
@NullMarked
package dev.penstock.kafka;

import org.jspecify.annotations.NullMarked;
