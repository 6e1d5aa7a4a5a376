/**
 * The bytes that leave a process: values, exceptions, batches, and a job's plan with its functions.
 * Nothing here knows of Hazelcast.
 */
@NullMarked
package dev.penstock.cluster.wire;

import org.jspecify.annotations.NullMarked;
