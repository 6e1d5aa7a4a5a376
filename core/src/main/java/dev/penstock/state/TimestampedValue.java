package dev.penstock.state;

/** An element of an {@link OrderedListState}, with the time that gives it its place. */
public record TimestampedValue<T>(long timestamp, T value) {}
