package dev.penstock.benchmarks.workloads.servers;

import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.harness.Measurement;
import dev.penstock.benchmarks.harness.Sample;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.function.ConsumerFn;
import dev.penstock.function.SupplierFn;
import java.util.List;

/**
 * Times one job that fills a new topic or table, after two smaller ones. Off the clock it reads the result back for the checksum.
 *
 * @param create makes the destination and returns its name
 * @param read adds the destination's content to the {@link Checksum}
 */
record Writing(SupplierFn<String> create, Job job, ConsumerFn<String> read, ConsumerFn<String> drop)
        implements Measurement {
    private static final int WARM_UPS = 2;

    interface Job {
        void write(String destination, long size, Trial trial) throws Exception;
    }

    @Override
    public Sample take(Trial trial) throws Exception {
        for (int i = 0; i < WARM_UPS; i++) {
            String destination = create.get();
            job.write(destination, trial.size() / 4, trial);
            drop.accept(destination);
        }
        String destination = create.get();
        BareClient.settleDisk();
        System.gc();
        BareClient.wakePageCache();
        long startNanos = System.nanoTime();
        job.write(destination, trial.size(), trial);
        long elapsedNanos = System.nanoTime() - startNanos;
        read.accept(destination);
        drop.accept(destination);
        return new Sample(Checksum.takeTotal(), List.of(trial.size() * 1e3 / elapsedNanos));
    }
}
