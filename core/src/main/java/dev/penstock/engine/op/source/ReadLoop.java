package dev.penstock.engine.op.source;

/** Moves items from one reader into the chain. */
interface ReadLoop {
    /** Reads until the reader has nothing, the flow has no room or {@code limit} records are read. Returns their number. */
    int read(int limit, long timestamp) throws Exception;
}
