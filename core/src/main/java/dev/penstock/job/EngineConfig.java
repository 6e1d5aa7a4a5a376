package dev.penstock.job;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Settings of an embedded engine, which reads them once, when it starts. */
public final class EngineConfig {
    private int threads = Runtime.getRuntime().availableProcessors();
    private int batchSize = 1024;
    private int queueSize = 16;
    private long overflowLimit = Math.min(Runtime.getRuntime().maxMemory() / 256, 1 << 28);

    private long memoryBudget = Runtime.getRuntime().maxMemory() / 3;
    private @Nullable Path spillDirectory;

    /** Sets the number of cooperative threads, which is also a stage's default parallelism. The default is one per core. */
    public EngineConfig setThreads(int threads) {
        this.threads = (int) inRange("threads", threads, 1024);
        return this;
    }

    /** Sets the most items that travel between two tasks at once. The default is 1,024. */
    public EngineConfig setBatchSize(int items) {
        this.batchSize = (int) inRange("batch size", items, 1 << 20);
        return this;
    }

    /** Sets how many batches may wait between two tasks before the sender pauses. The default is 16. */
    public EngineConfig setQueueSize(int batches) {
        this.queueSize = (int) inRange("queue size", batches, 1 << 16);
        return this;
    }

    /**
     * Sets how many items a task may hold for a function that goes on emitting while there is no room downstream, as
     * {@code mapMulti} and {@code emit} can. The default is one item for every 256 bytes of the maximum heap.
     */
    public EngineConfig setOverflowLimit(long items) {
        this.overflowLimit = inRange("overflow limit", items, 1 << 28);
        return this;
    }

    /**
     * Sets how much heap the engine's jobs may fill, together, with the data of sorts, joins, bounded aggregates and
     * inputs that wait. The rest goes to spill files. The default is a third of the maximum heap.
     */
    public EngineConfig setMemoryBudget(long bytes) {
        this.memoryBudget = inRange("memory budget", bytes, Long.MAX_VALUE);
        return this;
    }

    /** Sets the directory under which spill files are kept. The default is {@code java.io.tmpdir}. */
    public EngineConfig setSpillDirectory(Path directory) {
        this.spillDirectory = directory.toAbsolutePath();
        return this;
    }

    public long getMemoryBudget() {
        return memoryBudget;
    }

    public Path getSpillDirectory() {
        return spillDirectory != null ? spillDirectory : Path.of(System.getProperty("java.io.tmpdir"));
    }

    public int getThreads() {
        return threads;
    }

    public int getBatchSize() {
        return batchSize;
    }

    public int getQueueSize() {
        return queueSize;
    }

    public long getOverflowLimit() {
        return overflowLimit;
    }

    /** An independent copy. */
    public EngineConfig copy() {
        return new EngineConfig()
                .setThreads(threads)
                .setBatchSize(batchSize)
                .setQueueSize(queueSize)
                .setOverflowLimit(overflowLimit)
                .setMemoryBudget(memoryBudget)
                .setSpillDirectory(getSpillDirectory());
    }

    private static long inRange(String setting, long value, long max) {
        if (value < 1 || value > max) {
            throw new IllegalArgumentException("The " + setting + " must be from 1 to " + max + ", not " + value);
        }
        return value;
    }
}
