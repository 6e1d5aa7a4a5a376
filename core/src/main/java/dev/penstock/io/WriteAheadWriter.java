package dev.penstock.io;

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
        this.delivery = deliveryFor(id);
    }

    /** How the ids of all writers of this run begin, in every sink and execution. */
    public static String idPrefix(ConnectorContext context) {
        return OutputTag.of(context).run() + '-';
    }

    private Delivery<R> deliveryFor(String writer) {
        return new Delivery<>(target, writer, rejection -> failures.accept(rejection), clock);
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
        OpenFile full = file;
        file = null;
        fileBytes = 0;
        prepared = written;
        if (full == null) {
            return output;
        }
        full.output.close();
        return new StagedOutput(output, full.path);
    }

    @Override
    public void commit(Object value) throws Exception {
        delivery.deliver(recordsOf(value));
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
            LoggedOutput oldest = outputOf(ofWriter.get(0));
            try (Delivery<R> way = deliveryFor(oldest.writer())) {
                way.resume(oldest.first());
                for (Object value : ofWriter) {
                    way.deliver(recordsOf(value));
                }
            }
        }
    }

    private LoggedRecords<R> recordsOf(Object value) throws IOException {
        return new LoggedRecords<>(
                outputOf(value), value instanceof StagedOutput staged ? staged.file() : null, chunks, disk);
    }

    private static LoggedOutput outputOf(Object value) {
        return (LoggedOutput) (value instanceof StagedOutput staged ? staged.value() : value);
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
