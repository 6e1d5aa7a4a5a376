/**
 * The engine's named maps and lists on Hazelcast's {@code IMap} and {@code IList}, and the sources and sinks for them,
 * in a job's own cluster or in another.
 */
@NullMarked
package dev.penstock.cluster.store;

import org.jspecify.annotations.NullMarked;
