/**
 * What clients ask of a cluster, and how its oldest member answers: submitting, listing and controlling jobs,
 * and bringing back those that should be running.
 */
@NullMarked
package dev.penstock.cluster.control;

import org.jspecify.annotations.NullMarked;
