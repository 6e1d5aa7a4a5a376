/**
 * Checkpoints on disk: manifests, data files, fencing, compaction, and matching stored state to a plan.
 * No threads: the job's supervisor writes, and each task reads its own share. The format is in docs/checkpoints.md.
 */
@NullMarked
package dev.penstock.engine.checkpoint;

import org.jspecify.annotations.NullMarked;
