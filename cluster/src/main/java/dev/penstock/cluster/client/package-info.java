/**
 * The host behind {@code Penstock.connect}: it ships a job's code, and asks the oldest member for everything else.
 * Nothing of a job lives here, so a job outlives its client.
 */
@NullMarked
package dev.penstock.cluster.client;

import org.jspecify.annotations.NullMarked;
