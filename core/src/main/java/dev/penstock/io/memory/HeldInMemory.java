package dev.penstock.io.memory;

import dev.penstock.io.Split;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Internal: a connector to one of the engine's maps or lists, which are no part of checkpoints. */
public interface HeldInMemory {
    /** The event that empties the map or list, to follow "when"; null if it is another cluster's to keep. */
    default @Nullable String lostWhen() {
        return "this process ends";
    }

    /**
     * Returns saved splits whose positions are indexes. It refuses one that the map or list no longer reaches, since the
     * items behind it would silently be missing.
     */
    static List<Split> reachable(List<Split> saved, String source, long size) {
        for (Split split : saved) {
            if (split.position() instanceof Long index && index > size) {
                throw new IllegalStateException("The checkpoint is " + index + " items into " + source
                        + ", which now has " + size + ". Maps and lists are no part of checkpoints: fill it as it was"
                        + " before you submit the job, or read it from its start with JobConfig.discardState.");
            }
        }
        return saved;
    }
}
