package dev.penstock.engine.task;

/** Something that a scheduler runs in steps. All calls but those marked otherwise come from one thread at a time. */
public interface Agent {
    /** Does up to about {@code budget} items of work. Returns how much it did: zero lets it sleep until woken or due. */
    int step(int budget);

    /** After a step that did nothing: within how many milliseconds the next is due, or {@link Long#MAX_VALUE}. */
    long pauseMillis();

    /** The last call, made once after the agent was stopped. */
    void close();

    /** Names the agent's thread, if it has its own. */
    String name();

    /** The context class loader to run it under. */
    ClassLoader classLoader();

    /** Asks the current step to end soon. Called from another thread. */
    default void preempt() {}

    /** Whether the agent would like to know where its steps spend their time. Called from another thread. */
    default boolean wantsSample() {
        return false;
    }

    /** Says where a step was a moment ago. Called from another thread. */
    default void sampled(StackTraceElement[] stack) {}

    /** Says that one call has held a shared thread for a second, and where. Called from another thread. */
    default void holdsThread(StackTraceElement[] stack) {}
}
