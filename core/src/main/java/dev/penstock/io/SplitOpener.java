package dev.penstock.io;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Opens the splits of one task, and holds what their readers share, such as a connection. Only that task calls it. */
@FunctionalInterface
public interface SplitOpener<T> {
    /** Opens a split at its position. */
    SplitReader<T> open(Split split) throws Exception;

    /** Whether new splits may appear while the job runs. If so, the task lives on even when it has no split. */
    default boolean discovers() {
        return false;
    }

    /**
     * Returns splits that may be new, at their start positions. The task asks often and between reads, so most calls should
     * return nothing, at once. Every task must find every split: each keeps its own share, and ignores ids that it has seen
     * in this execution. A checkpoint holds only the unfinished splits that were taken up before it.
     */
    default List<Split> discover() throws Exception {
        return List.of();
    }

    /**
     * Whether {@link #discover} returns, at short intervals, all splits that exist at the time of the call. If so, event time moves
     * on only with each such listing, so that a new split's first events are not late.
     */
    default boolean listsAllSplits() {
        return false;
    }

    /**
     * Returns what tells the job's metrics, by split id, how many records this task's splits have yet to read. Called once,
     * before any split is opened. Any thread may call the result until {@link #close}, and it must answer at once.
     *
     * @param assigned the splits that the task starts with
     */
    default Supplier<Map<String, Long>> lags(List<Split> assigned) {
        return Map::of;
    }

    /** Called once, however the job ends, after the task's readers are closed. */
    default void close() throws Exception {}
}
