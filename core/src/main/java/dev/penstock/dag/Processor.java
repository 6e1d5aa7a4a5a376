package dev.penstock.dag;

/**
 * One instance of a vertex: it takes items from an inbox and adds results to an outbox. One thread at a time calls it.
 *
 * <p>A call should return once {@link Outbox#isFull}. It is then repeated: {@link #process} while its inbox has items, the
 * others until they return true. No other input, and no checkpoint, comes between a call and its repetition, except
 * between the calls to a source's {@link #complete}. A call that neither takes nor adds an item is repeated after a
 * millisecond. {@link AbstractProcessor} takes care of the usual patterns.
 */
public interface Processor {
    /** The first call, after {@link #isCooperative}. */
    default void init(Outbox outbox, ProcessorContext context) throws Exception {}

    /** Handles items of the inbound edge with this ordinal. Leave an item in the inbox until all its output is added. */
    default void process(int ordinal, Inbox inbox) throws Exception {
        throw new UnsupportedOperationException(
                getClass().getName() + " has an inbound edge, so it must override process");
    }

    /** Says that event time has reached {@code watermarkMillis}. The watermark moves on once this returns true. */
    default boolean processWatermark(long watermarkMillis) throws Exception {
        return true;
    }

    /** Says that an inbound edge has ended. Returns whether the processor is done with that. */
    default boolean completeEdge(int ordinal) throws Exception {
        return true;
    }

    /**
     * Says that all input has ended, and returns whether all output has been added. A source, which is a processor with
     * no inbound edge, does all its work here.
     */
    default boolean complete() throws Exception {
        return true;
    }

    /** Gives a checkpoint the whole state, also after {@link #complete}. Values are encoded at once, and may then change. */
    default void save(Snapshot snapshot) throws Exception {}

    /** Takes back one entry that was saved. These calls follow {@link #init}, and come before any input. */
    default void restore(Object key, Object value) throws Exception {
        throw new UnsupportedOperationException(getClass().getName() + " saved state, so it must override restore");
    }

    /** Whether every call returns within about a millisecond. If not, the processor gets its own thread, and may block. */
    default boolean isCooperative() {
        return true;
    }

    /** Releases resources. Called once if {@link #init} was, however the job ends. */
    default void close() throws Exception {}
}
