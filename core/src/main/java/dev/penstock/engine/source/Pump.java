package dev.penstock.engine.source;

/** Moves items from one reader into the chain. */
interface Pump {
    /** Reads until the reader has nothing, the flow has no room or {@code limit} records are read. Returns their number. */
    int read(int limit, long timestamp) throws Exception;
}
