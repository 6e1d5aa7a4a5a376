package dev.penstock.io.file;

import static java.util.Objects.requireNonNull;

import dev.penstock.io.ConnectorContext;
import dev.penstock.io.ExistingOutputException;
import dev.penstock.io.TransactionalWriter;
import dev.penstock.storage.Disk;
import dev.penstock.storage.FileKind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes one task's part files. A part is staged under its name with a dot in front, and committed by a rename. */
public final class PartWriter<T> implements TransactionalWriter<T> {
    private static final String VISIBLE = "part-";
    private static final String STAGED = '.' + VISIBLE;

    private final Path directory;
    private final LineEncoder<T> encoder;
    private final OldOutput oldOutput;
    private final Rolling rolling;
    private final ConnectorContext context;
    private final Disk disk;
    private final OutputTag tag;

    /** The parts closed since the last prepare. */
    private final List<String> closed = new ArrayList<>();

    /** The staged parts that no checkpoint can refer to, and that closing therefore deletes. */
    private final Set<String> disposable = new LinkedHashSet<>();

    private @Nullable StagedFile open;
    private long openedMillis;
    private long parts;
    private boolean replaced;

    public PartWriter(
            Path directory, LineEncoder<T> encoder, OldOutput oldOutput, Rolling rolling, ConnectorContext context) {
        this.directory = directory;
        this.encoder = encoder;
        this.oldOutput = oldOutput;
        this.rolling = rolling;
        this.context = context;
        this.disk = context.disk();
        this.tag = OutputTag.of(context);
    }

    public static void check(Path directory, OldOutput oldOutput, ConnectorContext context) throws IOException {
        FileKind kind = FileKind.of(directory);
        if (kind != FileKind.MISSING && kind != FileKind.DIRECTORY) {
            throw new IllegalStateException(
                    directory + " is not a directory. To write one file, call singleFile() on the sink.");
        }
        context.disk().createDirectories(directory);
        String run = OutputTag.of(context).run();
        Set<String> runs = new HashSet<>();
        for (String name : context.disk().list(directory)) {
            OutputTag writer = OutputTag.parse(name, VISIBLE);
            if (writer != null) {
                runs.add(writer.run());
            }
        }
        if (oldOutput == OldOutput.REFUSE && !runs.isEmpty() && !runs.contains(run)) {
            throw new ExistingOutputException(directory + " holds the output of another run");
        }
    }

    @Override
    public void write(T item) throws Exception {
        byte[] line = encoder.encode(item);
        StagedFile part = open == null ? openPart() : open;
        encoder.write(line, part);
        if (part.lengthBytes() >= rolling.sizeBytes()) {
            closePart(part);
        }
    }

    private StagedFile openPart() throws IOException {
        String name = tag.startName(STAGED)
                + OutputTag.padded(context.index(), 3)
                + '-'
                + OutputTag.padded(parts++, 6)
                + encoder.extension();
        open = new StagedFile(disk, directory.resolve(name));
        openedMillis = context.clock().millis();
        disposable.add(name);
        return open;
    }

    private void closePart(StagedFile part) throws IOException {
        part.sync();
        part.close();
        closed.add(part.name());
        open = null;
    }

    @Override
    public @Nullable Object prepare(boolean ended, boolean stopping) throws IOException {
        Map<String, Long> goingOn = Map.of();
        if (open != null) {
            if (ended || stopping || Math.abs(context.clock().millis() - openedMillis) >= rolling.intervalMillis()) {
                closePart(open);
            } else {
                open.sync();
                goingOn = Map.of(open.name(), open.lengthBytes());
            }
        }
        if (context.isCheckpointing()) {
            disposable.clear();
        }
        // A run without output replaces the old output too, when it completes.
        boolean replacesWithNothing =
                oldOutput == OldOutput.REPLACE && ended && (stopping || !context.isCheckpointing());
        if (closed.isEmpty() && goingOn.isEmpty() && !replacesWithNothing) {
            return null;
        }
        PreparedParts prepared = new PreparedParts(directory.toString(), List.copyOf(closed), goingOn);
        closed.clear();
        return prepared;
    }

    @Override
    public void commit(Object prepared) throws IOException {
        PreparedParts output = (PreparedParts) prepared;
        if (!output.closed().isEmpty() || output.open().isEmpty()) {
            publish(Path.of(output.directory()), output.closed());
        }
    }

    /**
     * A part of a checkpoint that is no longer staged was committed before; its reader may have taken it away since. Any
     * other part must be there.
     */
    private void publish(Path from, List<String> names) throws IOException {
        for (String name : names) {
            if (disposable.contains(name) || disk.exists(from.resolve(name))) {
                disk.rename(from.resolve(name), from.resolve(name.substring(1)));
            }
            disposable.remove(name);
        }
        disk.syncDirectory(from);
        if (oldOutput == OldOutput.REPLACE && !replaced && from.equals(directory)) {
            deleteOtherRuns();
            replaced = true;
        }
    }

    private void deleteOtherRuns() throws IOException {
        for (String name : disk.list(directory)) {
            OutputTag writer = OutputTag.parse(name, name.startsWith(".") ? STAGED : VISIBLE);
            if (writer != null && !writer.run().equals(tag.run())) {
                disk.delete(directory.resolve(name));
            }
        }
        disk.syncDirectory(directory);
    }

    @Override
    public void recover(List<Object> prepared) throws IOException {
        Map<Path, Long> openLengths = new LinkedHashMap<>();
        for (Object value : prepared) {
            commit(value);
            PreparedParts output = (PreparedParts) value;
            output.open()
                    .forEach((name, length) -> openLengths.merge(Path.of(output.directory(), name), length, Math::max));
        }
        for (Map.Entry<Path, Long> part : openLengths.entrySet()) {
            Path file = part.getKey();
            if (disk.exists(file)) {
                if (disk.size(file) < part.getValue()) {
                    throw new IllegalStateException(
                            file + " has lost some of the " + part.getValue() + " bytes that the checkpoint holds");
                }
                disk.truncate(file, part.getValue());
            }
            publish(requireNonNull(file.getParent()), List.of(file.getFileName().toString()));
        }
        if (!prepared.isEmpty()) { // Otherwise they may belong to a dropped checkpoint, which can still come back.
            discardLeftovers();
        }
    }

    @Override
    public void discardLeftovers() throws IOException {
        tag.deleteLeftovers(disk, directory, STAGED);
    }

    @Override
    public void close() throws IOException {
        if (open != null) {
            open.close();
        }
        for (String name : disposable) {
            disk.delete(directory.resolve(name));
        }
    }
}
