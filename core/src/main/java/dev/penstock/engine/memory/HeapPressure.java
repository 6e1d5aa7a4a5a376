package dev.penstock.engine.memory;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * Notices when live objects have nearly filled the heap. A full heap may be mere garbage, so it waits until one is still
 * full after a collection of the JVM's own, or too full to wait, and only then asks for a complete collection to be sure.
 * Any thread may use it.
 */
public final class HeapPressure {
    private static final long MAX_BYTES = Runtime.getRuntime().maxMemory();
    private static final long FULL_BYTES = MAX_BYTES / 100 * 85;

    private static final long BRIMMING_BYTES = MAX_BYTES / 100 * 93;
    private static final long DISMISSED_NANOS = 20_000_000;

    /** A few of the regions that a collector frees whole. */
    private static final int RESERVE_BYTES = (int) Math.max(3 << 20, Math.min(1 << 27, MAX_BYTES / 256));

    /** A heap that stays this full through no fault of a job must not cost more than a twentieth of the time. */
    private static final int PAUSE_FACTOR = 20;

    /** What may be spent in one go, since a heap that is filling up must be looked at again soon. */
    private static final long CREDIT_NANOS = PAUSE_FACTOR * 1_000_000_000L;

    /** Refers to nothing once there has been a collection since the heap was first seen full. */
    private volatile @Nullable WeakReference<Object> canary;

    /** Set aside once the heap is half full, so that a job which runs it out can still fail and say why. */
    private volatile byte @Nullable [] reserve;

    private long quietUntilNanos = System.nanoTime() - CREDIT_NANOS;
    private long dismissedUntilNanos = quietUntilNanos;

    HeapPressure() {}

    /** Whether the heap has stayed nearly full through a collection. Cheap enough for every few milliseconds. */
    public boolean isSuspected() {
        WeakReference<Object> watched = canary;
        long usedBytes = usedBytes();
        if (usedBytes <= FULL_BYTES) {
            if (reserve == null && usedBytes > MAX_BYTES / 2) {
                reserve = new byte[RESERVE_BYTES];
            }
            canary = null;
            return false;
        }
        if (watched == null) {
            canary = new WeakReference<>(new Object());
        }
        return (usedBytes > BRIMMING_BYTES || (watched != null && watched.refersTo(null))) && isDue();
    }

    private synchronized boolean isDue() {
        long nowNanos = System.nanoTime();
        return nowNanos - quietUntilNanos >= 0 && nowNanos - dismissedUntilNanos >= 0;
    }

    /** Collects the garbage, and says whether the heap is still nearly full. */
    public synchronized boolean isConfirmed() {
        if (!isDue() || usedBytes() <= FULL_BYTES) {
            return false;
        }
        long startNanos = System.nanoTime();
        System.gc();
        long creditNanos = Math.min(CREDIT_NANOS, startNanos - quietUntilNanos);
        quietUntilNanos = startNanos - creditNanos + PAUSE_FACTOR * (System.nanoTime() - startNanos);
        canary = null;
        return usedBytes() > FULL_BYTES;
    }

    /** Says that a suspicion led to nothing, so that it is not raised again at once. */
    public synchronized void dismiss() {
        dismissedUntilNanos = System.nanoTime() + DISMISSED_NANOS;
        canary = null;
    }

    /** Gives up the memory that was set aside. */
    public void releaseReserve() {
        reserve = null;
    }

    private static long usedBytes() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
