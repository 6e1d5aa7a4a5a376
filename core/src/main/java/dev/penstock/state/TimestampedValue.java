package dev.penstock.state;

import dev.penstock.codec.StoredName;

/** An element of an {@link OrderedListState}, with the time that gives it its place. */
@StoredName("state.TimestampedValue")
public record TimestampedValue<T>(long timestamp, T value) {}
