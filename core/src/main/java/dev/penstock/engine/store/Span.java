package dev.penstock.engine.store;

/** The keyed state of the event times from {@code start} up to {@code end}: a window, or a slice of one. */
public record Span(long start, long end, KeyedStore store) {}
