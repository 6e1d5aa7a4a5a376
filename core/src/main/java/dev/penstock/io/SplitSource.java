package dev.penstock.io;

import java.util.List;

/** Input that is divided into splits. Implement {@link Source} if it ends and {@link StreamSource} if it does not. */
public sealed interface SplitSource<T> extends Connector permits Source, StreamSource {
    /** Lists the splits at their start positions. Called once, before a new job reads anything. */
    List<Split> splits(ConnectorContext context) throws Exception;

    /** Checks the unfinished splits that a checkpoint holds and returns those to read. Called once for each restore. */
    default List<Split> resume(List<Split> saved, ConnectorContext context) throws Exception {
        return saved;
    }

    /** Opens a split at its position, on the thread of the task that will read it. */
    SplitReader<T> open(Split split, ConnectorContext context) throws Exception;

    /** What one task opens its splits with. Override it to share a connection among them, or to discover new ones. */
    default SplitOpener<T> openTask(ConnectorContext context) throws Exception {
        return split -> open(split, context);
    }
}
