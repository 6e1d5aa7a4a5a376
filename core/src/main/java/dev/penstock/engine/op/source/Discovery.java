package dev.penstock.engine.op.source;

import dev.penstock.io.Split;
import dev.penstock.io.SplitOpener;
import java.time.InstantSource;
import java.util.List;

/**
 * Takes up the splits that appear while a task runs. A split that nobody has found yet cannot hold time back, so where the
 * source {@linkplain SplitOpener#listsAllSplits lists them all}, time goes no further than it had come by the last listing.
 */
final class Discovery {
    /** A new split may fall to a task that is idle, and so holds nothing back until its own next listing. */
    private static final int LISTINGS_FOR_OTHER_TASKS = 2;

    private static final long MILLIS_FOR_OTHER_TASKS = 2000;

    private final SplitOpener<?> opener;
    private final TaskSplits splits;
    private final InstantSource clock;
    private int listingsToWait;
    private long waitUntilMillis = Long.MIN_VALUE;

    Discovery(SplitOpener<?> opener, TaskSplits splits, InstantSource clock) {
        this.opener = opener;
        this.splits = splits;
        this.clock = clock;
        if (opener.listsAllSplits()) {
            splits.clocks.forEach(EventClock::holdAtPresent);
        }
    }

    /** Returns whether the task has new splits. */
    boolean look() throws Exception {
        List<Split> found = opener.discover();
        if (found.isEmpty()) {
            return false;
        }
        int knownBefore = splits.knownCount();
        boolean adopted = false;
        for (Split split : found) {
            adopted |= splits.adopt(split);
        }
        if (splits.knownCount() > knownBefore) {
            listingsToWait = LISTINGS_FOR_OTHER_TASKS;
            waitUntilMillis = clock.millis() + MILLIS_FOR_OTHER_TASKS;
        } else if (listingsToWait > 0) {
            listingsToWait--;
        } else if (opener.listsAllSplits() && clock.millis() >= waitUntilMillis) {
            splits.clocks.forEach(EventClock::holdAtPresent);
        }
        return adopted;
    }
}
