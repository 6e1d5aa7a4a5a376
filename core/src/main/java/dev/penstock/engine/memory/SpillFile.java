package dev.penstock.engine.memory;

import dev.penstock.codec.Schema;
import java.nio.file.Path;

/** A file of blocks that is written once. It lives as long as any of its blocks is wanted. */
final class SpillFile {
    /** What checkpoints know the file by. */
    final String name;

    final Path path;
    final Schema schema;

    /** Whether this is a checkpoint's copy, which is read in place and is not the operator's to delete. */
    final boolean restored;

    /** The blocks that are not released, and one more for a writer and for a checkpoint that may be copying the file. */
    int uses;

    SpillFile(String name, Path path, Schema schema, boolean restored) {
        this.name = name;
        this.path = path;
        this.schema = schema;
        this.restored = restored;
    }
}
