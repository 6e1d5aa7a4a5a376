package dev.penstock.engine.op.join;

import dev.penstock.operator.Batch;

/** Pairs the items of one side with a {@link JoinTable} of the other, and emits the results while the flow allows. */
interface Prober {
    /** Goes on with the pairs of the last item. Returns true if they are done and there is room for more. */
    boolean drain();

    /** Joins items from the batch's position on, until the room runs out. */
    void probe(Batch batch, JoinTable table, int tableSide);

    /** Starts on the pairs of one key, which {@link #drain} emits. */
    void start(Iterable<?> items, int side, Iterable<?> others);
}
