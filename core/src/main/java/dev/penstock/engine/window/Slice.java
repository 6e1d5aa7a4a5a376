package dev.penstock.engine.window;

import dev.penstock.engine.table.KeyedTable;

/** The accumulators, by key, of the events from {@code start} up to {@code end}. */
record Slice(long start, long end, KeyedTable table) {}
