package dev.penstock.io;

/** Input that ends. */
public non-sealed interface Source<T> extends SplitSource<T> {
    /**
     * How much a split has left to read from a position, in any one unit such as bytes or items; 0 if that is not known.
     * It only shows the job's progress. It is asked often, with the reader's position, so both must be cheap.
     */
    default long sizeFrom(Object position) {
        return 0;
    }

    /**
     * Whether a task may close a reader part way, and later open its split again at that position. It does so to read many
     * splits in order of event time with few open at once.
     */
    default boolean canReopen() {
        return false;
    }
}
