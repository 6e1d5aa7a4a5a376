package dev.penstock.benchmarks.harness;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Times a job from submission to completion on a running engine, in millions of input items a second. The job first
 * runs unmeasured on part of the input. A fast job is repeated, so that every engine is timed over a similar span.
 *
 * @param prepare makes the input for a trial before the clock starts
 */
public record Throughput(Job prepare, Job job, Duration warmUp, Duration measured) implements Measurement {
    private static final int WARM_UP_DIVISOR = 5;
    private static final Duration ENGINE_WARM_UP = Duration.ofMillis(2500);
    private static final Duration LOOPS_WARM_UP = Duration.ofMillis(500);
    private static final Duration MEASURED = Duration.ofSeconds(1);

    /** With the usual times. */
    public Throughput(Job prepare, Job job) {
        this(prepare, job, ENGINE_WARM_UP, MEASURED);
    }

    /** Processes {@link Trial#size} items, adds each result to a {@link Checksum}, and returns when done. */
    public interface Job {
        void run(Trial trial) throws Exception;
    }

    @Override
    public Sample take(Trial trial) throws Exception {
        boolean warmsQuickly = trial.engine() == Engine.LOOPS && warmUp.compareTo(LOOPS_WARM_UP) > 0;
        repeat(trial.withSize(trial.size() / WARM_UP_DIVISOR), warmsQuickly ? LOOPS_WARM_UP : warmUp);
        System.gc();
        return repeat(trial, measured);
    }

    private Sample repeat(Trial trial, Duration atLeast) throws Exception {
        prepare.run(trial);
        Set<Long> checksums = new HashSet<>();
        long items = 0;
        long elapsedNanos;
        long startNanos = System.nanoTime();
        do {
            job.run(trial);
            checksums.add(Checksum.takeTotal());
            items += trial.size();
            elapsedNanos = System.nanoTime() - startNanos;
        } while (elapsedNanos < atLeast.toNanos());
        if (checksums.size() > 1) {
            throw new IllegalStateException(
                    trial.workload().name() + " on " + trial.label() + " gave different results for the same input");
        }
        return new Sample(checksums.iterator().next(), List.of(items * 1e3 / elapsedNanos));
    }
}
