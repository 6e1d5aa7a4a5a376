package dev.penstock.engine.op.process;

/** Calls a stage's processor for the key and window that the {@link Scope} is at, and reports what it throws. */
interface Calls {
    /** Returns false if the item failed. */
    boolean process(KeyState state, Object item, long timestamp);

    void onTimer(KeyState state, long time, long timestamp);

    void onProcessingTimer(KeyState state, long time, long timestamp);

    void onWindowEnd(KeyState state, long timestamp);
}
