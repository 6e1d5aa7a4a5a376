package dev.penstock.io;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Endless input made of parts that come and go, as the files of a folder do. Each part is in order of time, but the parts
 * are not in order with each other. A split holds any number of them, and a task reads at most one split.
 *
 * <p>The tasks read in rounds. One of them finds the parts that have items, each reads its own to their end, and only
 * then are parts sought again. Event time is that of the slowest part with items left, so a quiet part holds nothing back.
 * Since the tasks share memory for this, a job with several {@linkplain ConnectorContext#members members} gets one split.
 */
public interface PartedSource<T> extends StreamSource<T> {
    /** Makes what all the tasks share. Called once for each execution. */
    Parts<T> openParts(List<Split> splits, ConnectorContext context);

    /** Reads a source of one split without regard to event time. The engine does not call it. */
    @Override
    default SplitReader<T> open(Split split, ConnectorContext context) {
        return new PartsInOrder<>(openParts(List.of(split), context));
    }

    /** The parts of all splits. Any of the tasks may call it. It holds resources only while a reader is open. */
    interface Parts<T> {
        /** Opens the split with this index. */
        Reader<T> open(int split);

        /** Begins a round, or returns null if none is due. Never called while a part has items left. */
        @Nullable
        Round nextRound() throws Exception;
    }

    /**
     * What there is to read.
     *
     * @param partsBySplit the parts that may have items, in the order to read them where there is no event time; a part
     *     is the same object in every round
     * @param complete whether these are all that have items; if not, event time waits for a later round
     */
    record Round(List<? extends List<?>> partsBySplit, boolean complete) {}

    /** Reads the chosen part, which is over for this round once {@link #hasNext} is false. */
    interface Reader<T> extends SplitReader<T> {
        /** Turns to a part of this round, or to none. Called only while the reader has a position. */
        void choose(@Nullable Object part) throws Exception;

        /** Whether the chosen part ended early. The split's other parts and event time then wait for the next round. */
        boolean wasCutShort();
    }
}
