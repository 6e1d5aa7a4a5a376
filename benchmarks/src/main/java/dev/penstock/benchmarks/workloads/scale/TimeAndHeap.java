package dev.penstock.benchmarks.workloads.scale;

import dev.penstock.Penstock;
import dev.penstock.benchmarks.engines.PenstockEngine;
import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.harness.Measurement;
import dev.penstock.benchmarks.harness.Sample;
import dev.penstock.benchmarks.harness.Throughput;
import dev.penstock.benchmarks.harness.Trial;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Measures a job's rate, and then its peak live heap in megabytes. For the heap it runs once more, on an engine of its
 * own, while garbage is collected again and again: the figure is the most that a collection left, less what was there before.
 */
record TimeAndHeap(Job job) implements Measurement {
    private static final int COLLECTIONS = 50;

    interface Job {
        void run(Penstock engine, long size);
    }

    @Override
    public Sample take(Trial trial) throws Exception {
        Sample timed = new Throughput(input -> {}, input -> job.run(PenstockEngine.ENGINE, input.size())).take(trial);
        double millionsPerSecond = timed.values().get(0);
        long runNanos = (long) (trial.size() * 1e3 / millionsPerSecond);
        double megabytes = peakBytes(trial.size(), runNanos / COLLECTIONS) / 1e6;
        if (Checksum.takeTotal() != timed.checksum()) {
            throw new IllegalStateException(
                    trial.workload().name() + " gave another result while its heap was measured");
        }
        return new Sample(timed.checksum(), List.of(millionsPerSecond, megabytes));
    }

    private long peakBytes(long size, long intervalNanos) throws InterruptedException {
        long before = liveBytes();
        long peak = before;
        try (Penstock engine = Penstock.embedded()) {
            CompletableFuture<Void> run = CompletableFuture.runAsync(() -> job.run(engine, size));
            do {
                TimeUnit.NANOSECONDS.sleep(intervalNanos);
                peak = Math.max(peak, liveBytes());
            } while (!run.isDone());
            run.join();
        }
        return peak - before;
    }

    /** The pools keep their use at the end of the collection, so what the job has allocated since does not count. */
    private static long liveBytes() {
        System.gc();
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                .sum();
    }
}
