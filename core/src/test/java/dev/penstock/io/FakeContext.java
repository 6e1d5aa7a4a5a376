package dev.penstock.io;

import dev.penstock.codec.Codecs;
import dev.penstock.codec.Encoder;
import dev.penstock.codec.Schema;
import dev.penstock.storage.Disk;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.Semaphore;

/** The context of one task, with a clock that the test moves. */
final class FakeContext implements ConnectorContext {
    UUID runId = UUID.randomUUID();
    String stageName = "stage";
    int index;
    int parallelism = 1;
    long execution = 1;
    boolean checkpointing = true;
    long nowMillis;
    Disk disk = Disk.local();
    final Semaphore wakes = new Semaphore(0);
    private final Map<String, Object> collections = new HashMap<>();

    static FakeContext withTasks(int parallelism) {
        FakeContext context = new FakeContext();
        context.parallelism = parallelism;
        return context;
    }

    /** The context of a task of the same run. */
    FakeContext task(long newExecution, int newIndex) {
        FakeContext context = new FakeContext();
        context.runId = runId;
        context.disk = disk;
        context.checkpointing = checkpointing;
        context.execution = newExecution;
        context.index = newIndex;
        return context;
    }

    <T> SplitReader<T> openFirst(SplitSource<T> source) throws Exception {
        return source.open(source.splits(this).get(0), this);
    }

    /** The value as it comes back from a checkpoint. */
    static Object stored(Object value) {
        Codecs codecs = new Codecs(FakeContext.class.getClassLoader(), Map.of(), Map.of());
        Schema schema = codecs.newSchema();
        Encoder encoder = schema.newEncoder();
        encoder.writeObject(value);
        return codecs.readSchema(schema.toBytes())
                .newDecoder(encoder.toBytes(), 0, encoder.size())
                .readObject();
    }

    /** Closes a reader, and opens another at its position. */
    <T> SplitReader<T> restore(SplitSource<T> source, SplitReader<T> reader) throws Exception {
        Split saved = new Split("0", stored(reader.position()));
        reader.close();
        return source.open(source.resume(List.of(saved), this).get(0), this);
    }

    /** Reads every split to its end. */
    <T> List<T> readAll(SplitSource<T> source) throws Exception {
        List<T> items = new ArrayList<>();
        for (Split split : source.splits(this)) {
            items.addAll(readToEnd(source.open(split, this)));
        }
        return items;
    }

    <T> List<T> readToEnd(SplitReader<T> reader) throws Exception {
        try {
            List<T> items = poll(reader);
            while (!reader.isFinished()) {
                wakes.acquire();
                items.addAll(poll(reader));
            }
            return items;
        } finally {
            reader.close();
        }
    }

    /** Reads what is there now. */
    static <T> List<T> poll(SplitReader<T> reader) throws Exception {
        List<T> items = new ArrayList<>();
        while (reader.hasNext()) {
            T item = reader.next();
            if (item != null) {
                items.add(item);
            }
        }
        return items;
    }

    @Override
    public String stageName() {
        return stageName;
    }

    @Override
    public int index() {
        return index;
    }

    @Override
    public int parallelism() {
        return parallelism;
    }

    @Override
    public Object parameter(String key) {
        return null;
    }

    @Override
    public UUID runId() {
        return runId;
    }

    @Override
    public long execution() {
        return execution;
    }

    @Override
    public boolean isCheckpointing() {
        return checkpointing;
    }

    @Override
    public InstantSource clock() {
        return () -> Instant.ofEpochMilli(nowMillis);
    }

    @Override
    public TemporaryFiles temporaryFiles() {
        throw new UnsupportedOperationException();
    }

    @Override
    public Disk disk() {
        return disk;
    }

    @Override
    @SuppressWarnings("unchecked")
    public <K, V> ConcurrentMap<K, V> map(String name) {
        return (ConcurrentMap<K, V>) collections.computeIfAbsent(name, unused -> new ConcurrentHashMap<>());
    }

    @Override
    @SuppressWarnings("unchecked")
    public <T> List<T> list(String name) {
        return (List<T>) collections.computeIfAbsent(name, unused -> new ArrayList<>());
    }

    @Override
    public void wake() {
        wakes.release();
    }
}
