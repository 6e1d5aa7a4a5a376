package dev.penstock.engine.job;

import dev.penstock.engine.checkpoint.Manifest;
import dev.penstock.io.Split;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What the supervisor has decided for an execution, which is all that a member needs to make its tasks.
 *
 * @param execution a number that is higher than that of any execution before
 * @param restored what the tasks start from; null if the job takes no checkpoints
 * @param splits the splits of each source, by the id of its stage
 * @param isStartSaved whether sources may read before the first checkpoint
 */
public record Launch(
        UUID runId,
        long execution,
        @Nullable Manifest restored,
        Map<Integer, List<Split>> splits,
        boolean isStartSaved) {}
