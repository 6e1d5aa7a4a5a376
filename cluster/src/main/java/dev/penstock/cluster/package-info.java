/**
 * Starts the members of a cluster: one in this process, or several as processes on this machine.
 * Jobs reach a cluster through {@code Penstock.connect}. The packages below are internal.
 */
@NullMarked
package dev.penstock.cluster;

import org.jspecify.annotations.NullMarked;
