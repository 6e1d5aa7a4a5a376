package dev.penstock.engine.op.sort;

/** A stretch of a sorted run on its way from a {@link SortSender}. The pieces of one sender arrive in order. */
sealed interface RunPiece {
    /** Tells the senders apart. */
    long sender();

    /** Whether this piece starts a run. */
    boolean first();

    /** Items by reference, and the heap that they take. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Items(long sender, boolean first, Object[] items, long heapBytes) implements RunPiece {}

    /** A block, ready for a spill file. The first of a run brings the schema of all. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Encoded(long sender, boolean first, boolean last, byte[] schema, byte[] block) implements RunPiece {}
}
