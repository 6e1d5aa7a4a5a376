package dev.penstock.dag;

/**
 * Takes a processor's output, during the calls that the engine makes to it. Adding always succeeds, but a processor that
 * goes on adding to a full outbox without bound fails the job.
 *
 * <p>Output carries the timestamp of the item in hand, which is the one last seen in the inbox. For a watermark it is a
 * millisecond before that, and on completion the latest time so far.
 */
public interface Outbox {
    /** Sends an item over every outbound edge. It must not be changed afterwards. */
    void add(Object item);

    /** Sends an item over the outbound edge with this ordinal. */
    void add(int ordinal, Object item);

    /** Whether the processor should return, to go on in its next call. */
    boolean isFull();

    /** Sets the timestamp of what is added from now on, until the next item or call. */
    void setTimestamp(long timestamp);

    /** For a source: says that its event time has reached {@code watermarkMillis}, behind the items of this call. */
    void addWatermark(long watermarkMillis);
}
