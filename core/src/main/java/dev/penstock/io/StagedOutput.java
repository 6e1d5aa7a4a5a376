package dev.penstock.io;

import java.nio.file.Path;

/**
 * A result of {@link TransactionalWriter#prepare} for output that may not fit the heap. The checkpoint stores the value and a
 * copy of the file, and {@link TransactionalWriter#recover} gets the path of that copy. The engine deletes both files.
 *
 * @param value an immutable value that a codec can write
 * @param file one of the writer's {@link TemporaryFiles}, which it has closed
 */
public record StagedOutput(Object value, Path file) {}
