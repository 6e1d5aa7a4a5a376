/**
 * The directory that all members share: the secret, who the members are, and each job's record, code and checkpoints.
 * It is what a cluster comes back from after all its members were lost.
 */
@NullMarked
package dev.penstock.cluster.data;

import org.jspecify.annotations.NullMarked;
