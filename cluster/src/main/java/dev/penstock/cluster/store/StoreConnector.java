package dev.penstock.cluster.store;

import dev.penstock.io.memory.HeldInMemory;
import dev.penstock.job.ClientConfig;
import org.jspecify.annotations.Nullable;

/** A source or sink for a distributed map or list, which has one backup and lives in memory. */
interface StoreConnector extends HeldInMemory {
    /** The cluster that has the map or list; null for the job's own. */
    @Nullable
    ClientConfig other();

    @Override
    default @Nullable String lostWhen() {
        return other() == null ? "the cluster stops, or loses two members at once" : null;
    }
}
