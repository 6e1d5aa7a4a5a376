/**
 * Runs a job on the members. Each Penstock job is a Jet job, which Jet restarts when members come and go, and whose one
 * edge carries the batches and commands between the members' own tasks.
 */
@NullMarked
package dev.penstock.cluster.run;

import org.jspecify.annotations.NullMarked;
