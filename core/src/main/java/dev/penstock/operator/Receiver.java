package dev.penstock.operator;

/** Takes items one at a time, always. */
public interface Receiver {
    /** Takes an item and its timestamp, which is {@link Operator#NO_TIME} if it has none. */
    void item(Object item, long timestamp);
}
