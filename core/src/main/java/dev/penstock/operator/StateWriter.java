package dev.penstock.operator;

import dev.penstock.codec.Encoder;
import java.nio.file.Path;
import java.util.function.IntFunction;

/** Takes the snapshot of one operator, as named tables. A table that a snapshot leaves out no longer exists. */
public interface StateWriter {
    /** Whether every keyed table must be written whole. */
    boolean needsEverything();

    /**
     * Starts a table that is stored by key group.
     *
     * @param whole whether it replaces the table of this name in the last snapshot; otherwise it is read after that one
     * @return gives the encoder for a key group
     */
    IntFunction<Encoder> keyed(String table, boolean whole);

    /** Starts a table that belongs to no key, and is always written whole. */
    Encoder unkeyed(String table);

    /**
     * Has the checkpoint keep a file, which is copied once however many snapshots name it. The file must not change, and
     * must stay until the operator's next snapshot.
     *
     * @param name stands for this content in all tasks and executions of the stage
     */
    void attach(String name, Path file);
}
