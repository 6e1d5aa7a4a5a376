package dev.penstock.operator;

/**
 * Items that must wait, oldest first. They stay on the heap within the engine's memory budget, and go to spill files
 * beyond it and at checkpoints, which copy each file once. It belongs to one operator, which must close it.
 */
public interface ItemQueue extends AutoCloseable {
    /** Adds an item behind the others. What this throws concerns the stage, not the item. */
    void add(Object item, long timestamp);

    /** Whether no item waits. */
    boolean isEmpty();

    /** Removes the oldest item and hands it over. The queue must not be empty. */
    void removeTo(Receiver receiver);

    /** Gives up memory if other stages need it, in which case the task was woken. Call it from {@link Operator#resume}. */
    void spillIfAsked();

    /** Saves the items. Every task of the stage must call it in every snapshot, also for an empty queue. */
    void snapshot(StateWriter out);

    /** Takes this task's share of the saved items, given how they were routed to the stage. */
    void restore(StateReader in, Routing routing) throws Exception;

    @Override
    void close();
}
