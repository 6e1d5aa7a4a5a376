package dev.penstock.io.file;

import static java.util.Objects.requireNonNull;

import dev.penstock.io.ConnectorContext;
import dev.penstock.io.ExistingOutputException;
import dev.penstock.io.TransactionalWriter;
import dev.penstock.storage.Disk;
import dev.penstock.storage.FileKind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes one file, which stays staged beside its target until the input has ended. Each execution stages a file of its
 * own, and starts it with a copy of what the checkpoint holds.
 */
public final class SingleFileWriter<T> implements TransactionalWriter<T> {
    private static final int MAX_HEADER_BYTES = 1 << 20;
    private static final int COMPARED_BYTES = 1 << 20;

    private final Path target;
    private final Path directory;
    private final String stagedPrefix;
    private final LineEncoder<T> encoder;
    private final OldOutput oldOutput;
    private final boolean checkpointing;
    private final Disk disk;
    private final OutputTag tag;

    private @Nullable StagedFile staged;
    private @Nullable PreparedFile last;
    private boolean inCheckpoint;
    private boolean cleaned;

    /** Whether nobody can have committed the file, so that its absence would be a loss. */
    private boolean mustBeStaged;

    public SingleFileWriter(Path target, LineEncoder<T> encoder, OldOutput oldOutput, ConnectorContext context) {
        this.target = target;
        this.directory = requireNonNull(target.getParent());
        this.stagedPrefix = "." + target.getFileName() + '-';
        this.encoder = encoder;
        this.oldOutput = oldOutput;
        this.checkpointing = context.isCheckpointing();
        this.disk = context.disk();
        this.tag = OutputTag.of(context);
    }

    /** With checkpoints an existing file may be this run's own, which only {@link #recover} can tell. */
    public static void check(Path target, OldOutput oldOutput, ConnectorContext context) throws IOException {
        FileKind kind = FileKind.of(target);
        if (kind != FileKind.MISSING && kind != FileKind.REGULAR_FILE) {
            throw new IllegalStateException(
                    target + " is not a regular file. With singleFile(), name the file to write.");
        }
        context.disk().createDirectories(requireNonNull(target.getParent()));
        if (!context.isCheckpointing()) {
            requireFree(target, oldOutput, context.disk());
        }
    }

    private static void requireFree(Path target, OldOutput oldOutput, Disk disk) throws IOException {
        if (oldOutput == OldOutput.REFUSE && disk.exists(target)) {
            throw new ExistingOutputException(target + " exists already");
        }
    }

    @Override
    public void recover(List<Object> prepared) throws IOException {
        last = prepared.isEmpty() ? null : (PreparedFile) prepared.get(prepared.size() - 1);
        if (last != null && last.complete()) {
            commit(last);
        } else {
            requireFree(target, oldOutput, disk);
        }
    }

    @Override
    public void write(T item) throws Exception {
        StagedFile file = staged == null ? stage() : staged;
        encoder.write(encoder.encode(item), file);
    }

    private StagedFile stage() throws IOException {
        if (last != null && last.complete()) {
            throw new IllegalStateException(last.target() + " is complete, and cannot take more items");
        }
        StagedFile file = new StagedFile(disk, directory.resolve(tag.startName(stagedPrefix) + "staged"));
        staged = file;
        if (last != null) {
            continueFrom(Path.of(last.staged()), last.lengthBytes(), file);
        } else if (oldOutput == OldOutput.APPEND && disk.exists(target)) {
            long size = disk.size(target);
            continueFrom(target, size, file);
            if (size > 0 && disk.read(target, size - 1, 1)[0] != '\n') {
                encoder.endLine(file);
            }
        }
        return file;
    }

    private void continueFrom(Path earlier, long lengthBytes, StagedFile file) throws IOException {
        if (lengthBytes > 0) {
            encoder.continueUnder(disk.read(earlier, 0, (int) Math.min(lengthBytes, MAX_HEADER_BYTES)));
            file.copy(earlier, lengthBytes);
        }
    }

    /** Every checkpoint gets a value, also after the commit, so that a restore does not write the file again. */
    @Override
    public Object prepare(boolean ended, boolean stopping) throws Exception {
        if (last == null || !last.complete()) {
            StagedFile file = staged == null ? stage() : staged;
            if (ended) {
                encoder.writeHeaderIfEmpty(file);
            }
            file.sync();
            last = new PreparedFile(
                    target.toString(), directory.resolve(file.name()).toString(), file.lengthBytes(), ended);
            inCheckpoint = checkpointing;
            mustBeStaged = !checkpointing;
            if (ended) {
                file.close();
            }
        }
        return last;
    }

    @Override
    public void commit(Object prepared) throws IOException {
        PreparedFile output = (PreparedFile) prepared;
        if (output.complete()) {
            Path from = Path.of(output.staged());
            Path to = Path.of(output.target());
            if (mustBeStaged || disk.exists(from)) {
                requireFree(to, oldOutput, disk);
                if (oldOutput == OldOutput.APPEND && disk.exists(to)) {
                    requireStartsWith(from, to);
                }
                disk.rename(from, to);
                mustBeStaged = false;
            }
            disk.syncDirectory(requireNonNull(to.getParent()));
        }
        if (!cleaned) {
            tag.deleteLeftovers(disk, directory, stagedPrefix); // No checkpoint refers to them any more.
            cleaned = true;
        }
    }

    /** The staged file began as a copy of the target, so it would replace whatever has been added there since. */
    private void requireStartsWith(Path copy, Path original) throws IOException {
        long size = disk.size(original);
        int length = (int) Math.min(size, COMPARED_BYTES);
        if (size > disk.size(copy)
                || !Arrays.equals(disk.read(original, size - length, length), disk.read(copy, size - length, length))) {
            throw new IllegalStateException(original + " has changed since this job began to append to it, and that"
                    + " change would be lost. Move the file away, and give it only one writer at a time.");
        }
    }

    @Override
    public void close() throws IOException {
        if (staged != null) {
            staged.close();
            if (!inCheckpoint) {
                disk.delete(directory.resolve(staged.name()));
            }
        }
    }
}
