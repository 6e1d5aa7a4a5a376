package dev.penstock.testkit;

/** An item with its event time, which is {@link Long#MIN_VALUE} if it has none. */
public record Timestamped<T>(T item, long timestamp) {
    @Override
    public String toString() {
        return item + "@" + timestamp;
    }
}
