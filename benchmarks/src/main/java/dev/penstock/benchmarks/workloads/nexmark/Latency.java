package dev.penstock.benchmarks.workloads.nexmark;

import static java.util.Objects.requireNonNull;

import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.harness.Measurement;
import dev.penstock.benchmarks.harness.Sample;
import dev.penstock.benchmarks.harness.Throughput;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.input.Generator;
import dev.penstock.benchmarks.workloads.nexmark.Site.Bid;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * Measures how long results take at a fixed rate of bids, from the time that the bid was scheduled for, so that a stall
 * counts against every bid that it holds up. The results of the first third of a run are left out.
 */
record Latency(Throughput.Job job, long bidsPerSecond) implements Measurement {
    static final int SECONDS = 12;

    private static final Queue<Histogram> HISTOGRAMS = new ConcurrentLinkedQueue<>();

    /** The schedule of the running job. */
    private static volatile @Nullable Schedule schedule;

    private record Schedule(
            long startNanos, double nanosPerBid, double nanosPerMilli, long fromMillis, long toMillis) {}

    /** Bids that become available on schedule. */
    record PacedBids() implements Generator<Bid> {
        @Override
        public Bid at(long index) {
            return Site.bid(index);
        }

        @Override
        public long available() {
            Schedule running = requireNonNull(schedule);
            return (long) ((System.nanoTime() - running.startNanos) / running.nanosPerBid);
        }
    }

    /** One thread's share of the results. */
    static final class Recorder {
        private final Schedule running = requireNonNull(schedule);
        private final Histogram micros = new Histogram(60_000_000, 2);
        private final Checksum checksum = Checksum.open();

        Recorder() {
            HISTOGRAMS.add(micros);
        }

        /** Takes a result that was due once event time had come this far. */
        void add(long timeMillis, long fingerprint) {
            checksum.add(fingerprint);
            if (timeMillis >= running.fromMillis && timeMillis <= running.toMillis) {
                long dueNanos = running.startNanos + (long) (timeMillis * running.nanosPerMilli);
                micros.recordValue(Math.max(0, System.nanoTime() - dueNanos) / 1000);
            }
        }
    }

    @Override
    public Sample take(Trial trial) throws Exception {
        long lastMillis = Site.bid(trial.size() - 1).timeMillis();
        double nanosPerBid = 1e9 / bidsPerSecond;
        System.gc();
        schedule = new Schedule(
                System.nanoTime(), nanosPerBid, nanosPerBid * trial.size() / lastMillis, lastMillis / 3, lastMillis);
        job.run(trial);
        Histogram all = HISTOGRAMS.remove();
        while (!HISTOGRAMS.isEmpty()) {
            all.add(HISTOGRAMS.remove());
        }
        return new Sample(
                Checksum.takeTotal(),
                List.of(all.getValueAtPercentile(99.99) / 1e3, all.getValueAtPercentile(50) / 1e3));
    }
}
