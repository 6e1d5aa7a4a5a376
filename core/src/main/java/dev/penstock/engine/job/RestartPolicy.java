package dev.penstock.engine.job;

import dev.penstock.engine.task.StageFailure;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Decides whether a failed job runs again, and after how long. The pause doubles while the job gets no further. */
final class RestartPolicy {
    private static final int ITEM_RESTARTS = 5;
    private static final int OUTAGE_RESTARTS = 15;
    private static final long FIRST_BACKOFF_MILLIS = 100;
    private static final long MAX_BACKOFF_MILLIS = 30_000;

    private final @Nullable Integer limit;
    private int restarts;

    /** Creates the policy with the user's limit, or with null for the defaults. */
    RestartPolicy(@Nullable Integer limit) {
        this.limit = limit;
    }

    /** Counts a failure, and returns the pause before the next execution if there is to be one. */
    OptionalLong backoffMillis(StageFailure failure) {
        int byDefault = failure.kind() == StageFailure.Kind.ITEM ? ITEM_RESTARTS : OUTAGE_RESTARTS;
        if (failure.kind() == StageFailure.Kind.PERMANENT || restarts >= (limit != null ? limit : byDefault)) {
            return OptionalLong.empty();
        }
        return OptionalLong.of(Math.min(MAX_BACKOFF_MILLIS, FIRST_BACKOFF_MILLIS << Math.min(restarts++, 20)));
    }

    /** Says that the job has got past where it last failed. */
    void reset() {
        restarts = 0;
    }
}
