package dev.penstock.io;

import dev.penstock.codec.Codecs;
import dev.penstock.storage.Disk;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the engine tells a source or sink about the job and about the task that runs it. */
public interface ConnectorContext {
    /** The name of the connector's stage. */
    String stageName();

    /** The index of this task among those of the stage; 0 in calls made once for the whole stage. */
    int index();

    /** The number of tasks in the stage. */
    int parallelism();

    /** The number of processes that run the job. Task {@code i} of every stage is in process {@code i % members}. */
    default int members() {
        return 1;
    }

    /** The value that the job's configuration holds for {@code key}. */
    @Nullable
    Object parameter(String key);

    /** A random id that a job keeps across restores, until it starts afresh. */
    UUID runId();

    /** A number that grows each time the run starts or is restored. */
    long execution();

    /** Whether the job takes checkpoints. If not, transactional output is committed once, when the job completes. */
    boolean isCheckpointing();

    /** The wall clock, which a test driver replaces. */
    InstantSource clock();

    /** Internal: the file system for durable output, which a test driver replaces. */
    Disk disk();

    /** A new set of files for what does not fit the heap. The caller closes it. */
    TemporaryFiles temporaryFiles();

    /** The engine's map of that name. */
    <K, V> ConcurrentMap<K, V> map(String name);

    /** The engine's list of that name. */
    <T> List<T> list(String name);

    /** Asks the task to poll its readers now rather than after its current pause. Any thread may call this. */
    void wake();

    /** Internal: the one object of a class that the stage's tasks in this process and execution share. */
    default <S> S shared(Class<S> type, Supplier<S> create) {
        return create.get();
    }

    /** Internal: the job's codecs. */
    default Codecs codecs() {
        return new Codecs(Thread.currentThread().getContextClassLoader(), Map.of(), Map.of());
    }
}
