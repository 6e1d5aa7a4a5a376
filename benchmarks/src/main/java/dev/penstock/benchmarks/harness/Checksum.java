package dev.penstock.benchmarks.harness;

import dev.penstock.benchmarks.input.Seeded;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * One thread's share of a sum over a job's results. The total does not depend on their order or on which thread saw
 * which, but changes if one is missing, repeated or altered.
 */
public final class Checksum {
    private static final Queue<Checksum> OPEN = new ConcurrentLinkedQueue<>();
    private static final int PADDING = 16;

    /** The sum is in the middle, so that two threads' sums never share a cache line. */
    private final long[] padded = new long[2 * PADDING + 1];

    private Checksum() {}

    /** Opens a share of the running job's total. */
    public static Checksum open() {
        Checksum checksum = new Checksum();
        OPEN.add(checksum);
        return checksum;
    }

    /** Returns the total of the job that has just ended, and forgets its shares. */
    public static long takeTotal() {
        long total = 0;
        for (Checksum share = OPEN.poll(); share != null; share = OPEN.poll()) {
            total += share.padded[PADDING];
        }
        return total;
    }

    /** Adds the total of another process to that of the running job. */
    public static void addTotal(long total) {
        open().padded[PADDING] = total;
    }

    /** Adds one result, given as the {@link #fingerprint} of its fields. */
    public void add(long fingerprint) {
        padded[PADDING] += Seeded.mix(fingerprint);
    }

    public static long fingerprint(long first, long second) {
        return first * 0x9E3779B97F4A7C15L + second;
    }

    public static long fingerprint(long first, long second, long third) {
        return fingerprint(fingerprint(first, second), third);
    }
}
