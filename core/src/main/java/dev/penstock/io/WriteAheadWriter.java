package dev.penstock.io;

import dev.penstock.io.file.OutputTag;
import dev.penstock.io.writeahead.AddressedOutput;
import dev.penstock.io.writeahead.Chunks;
import dev.penstock.io.writeahead.Delivery;
import dev.penstock.io.writeahead.LoggedOutput;
import dev.penstock.io.writeahead.LoggedRecords;
import dev.penstock.storage.Disk;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes exactly once to a server whose transactions need not survive a crash or an outage.
 *
 * <p>Records are numbered, encoded in chunks and stored with the checkpoint: a small amount inside it, more in a file. Once the
 * checkpoint is durable they are written in order, in transactions of bounded size, each with a marker of how far the writer has
 * come. A restore reads the former writers' markers and writes the rest. A record that the server rejects gets a marker of its
 * own, with the reason, from which a restore reports it again.
 *
 * <p>The target's {@linkplain WriteAheadTarget#destination destination} is stored with the records, so those that wait through an
 * upgrade are written as the old code meant.
 */
public final class WriteAheadWriter<T, R> implements RejectingWriter<T> {
    /** A chunk stays in the processor's cache while it is encoded or decoded. Less than one goes inside the checkpoint. */
    private static final int MAX_CHUNK_BYTES = 256 << 10;

    /** A source that runs ahead of the server would otherwise fill the disk for a whole interval. */
    private static final long EARLY_CHECKPOINT_BYTES = 64 << 20;

    private final WriteAheadTarget<T, R> target;
    private final Disk disk;
    private final InstantSource clock;
    private final TemporaryFiles files;
    private final String id;
    private final int chunkBytes;
    private final Chunks<R> chunks;
    private final Delivery<R> delivery;
    private Consumer<BadRecordException> failures = rejection -> {
        throw new IllegalStateException(rejection.getCause());
    };

    private @Nullable OpenFile file;
    private long fileBytes;
    private long written;
    private long prepared;
    private long committed;

    private record OpenFile(Path path, Disk.Output output) {}

    /** Creates the writer of one task. It connects when it first has something to commit. */
    public WriteAheadWriter(WriteAheadTarget<T, R> target, ConnectorContext context) {
        this.target = target;
        this.disk = context.disk();
        this.clock = context.clock();
        this.files = context.temporaryFiles();
        // An exported checkpoint goes on under execution numbers that the original job may use as well.
        String salt = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
        this.id = OutputTag.of(context).startName("") + context.index() + '-' + salt;
        this.chunkBytes = Math.min(MAX_CHUNK_BYTES, target.maxTransactionBytes() / 4);
        this.chunks = new Chunks<>(target);
        this.delivery = deliveryFor(target, id);
    }

    /** How the ids of all writers of this run begin, in every sink and execution. */
    public static String idPrefix(ConnectorContext context) {
        return OutputTag.of(context).run() + '-';
    }

    private Delivery<R> deliveryFor(WriteAheadTarget<?, R> to, String writer) {
        return new Delivery<>(to, writer, rejection -> failures.accept(rejection), clock);
    }

    @Override
    public void onRejection(Consumer<BadRecordException> failures) {
        this.failures = failures;
    }

    @Override
    public void write(T item) throws IOException, BadRecordException {
        R record;
        try {
            record = target.toRecord(item);
        } catch (Exception e) {
            throw new BadRecordException(item, e);
        }
        chunks.add(record);
        written++;
        if (chunks.sizeBytes() >= chunkBytes) {
            spill();
        }
    }

    private void spill() throws IOException {
        if (file == null) {
            Path path = files.newFile();
            file = new OpenFile(path, disk.createPrivate(path));
        }
        ByteBuffer chunk = chunks.finish();
        fileBytes += chunk.remaining();
        file.output.write(chunk);
    }

    @Override
    public boolean wantsCheckpoint() {
        return fileBytes >= EARLY_CHECKPOINT_BYTES;
    }

    @Override
    public @Nullable Object prepare(boolean ended, boolean stopping) throws IOException {
        if (written == prepared) {
            return null;
        }
        ByteBuffer rest = chunks.finish();
        byte[] tail = new byte[rest.remaining()];
        rest.get(tail);
        LoggedOutput output = new LoggedOutput(id, prepared, written, fileBytes, tail, committed);
        Object destination = target.destination();
        Object stored = destination == null ? output : new AddressedOutput(destination, output);
        OpenFile full = file;
        file = null;
        fileBytes = 0;
        prepared = written;
        if (full == null) {
            return stored;
        }
        full.output.close();
        return new StagedOutput(stored, full.path);
    }

    @Override
    public void commit(Object value) throws Exception {
        delivery.deliver(recordsOf(value, chunks));
        committed = outputOf(value).end();
    }

    @Override
    public void recover(List<Object> values) throws Exception {
        Map<String, List<Object>> byWriter = new LinkedHashMap<>();
        for (Object value : values) {
            byWriter.computeIfAbsent(outputOf(value).writer(), writer -> new ArrayList<>())
                    .add(value);
        }
        for (List<Object> ofWriter : byWriter.values()) {
            recoverWriter(ofWriter);
        }
    }

    /** All output of one writer has the same destination. */
    private void recoverWriter(List<Object> values) throws Exception {
        WriteAheadTarget<?, R> former = target.restoredFor(
                storedOf(values.get(0)) instanceof AddressedOutput addressed ? addressed.destination() : null);
        Chunks<R> formerChunks = new Chunks<>(former);
        LoggedOutput oldest = outputOf(values.get(0));
        try (Delivery<R> way = deliveryFor(former, oldest.writer())) {
            way.resume(oldest.first(), outputOf(values.get(values.size() - 1)).end());
            for (Object value : values) {
                way.deliver(recordsOf(value, formerChunks));
            }
        }
    }

    private LoggedRecords<R> recordsOf(Object value, Chunks<R> format) throws IOException {
        return new LoggedRecords<>(
                outputOf(value), value instanceof StagedOutput staged ? staged.file() : null, format, disk);
    }

    private static Object storedOf(Object value) {
        return value instanceof StagedOutput staged ? staged.value() : value;
    }

    private static LoggedOutput outputOf(Object value) {
        Object stored = storedOf(value);
        return stored instanceof AddressedOutput addressed ? addressed.output() : (LoggedOutput) stored;
    }

    @Override
    public void close() throws Exception {
        try (files;
                delivery) {
            if (file != null) {
                file.output.close();
            }
        }
    }
}
