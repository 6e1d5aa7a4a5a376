package dev.penstock.engine.spill;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * Notices when live objects have nearly filled the heap. A full heap may be mere garbage, so it waits until one is still
 * full after a collection of the JVM's own, and only then asks for a complete one to be sure. Any thread may use it.
 */
public final class HeapPressure {
    private static final long FULL_BYTES = Runtime.getRuntime().maxMemory() / 100 * 85;

    /** A heap that stays this full through no fault of a job must not cost more than a twentieth of the time. */
    private static final int PAUSE_FACTOR = 20;

    /** Refers to nothing once there has been a collection since the heap was first seen full. */
    private volatile @Nullable WeakReference<Object> canary;

    private long quietUntilNanos = System.nanoTime();

    HeapPressure() {}

    /** Whether the heap has stayed nearly full through a collection. Cheap enough for every few milliseconds. */
    public boolean isSuspected() {
        WeakReference<Object> watched = canary;
        if (!isFull()) {
            canary = null;
            return false;
        }
        if (watched == null) {
            canary = new WeakReference<>(new Object());
        }
        return watched != null && watched.refersTo(null) && isDue();
    }

    private synchronized boolean isDue() {
        return System.nanoTime() - quietUntilNanos >= 0;
    }

    /** Collects the garbage, and says whether the heap is still nearly full. */
    public synchronized boolean isConfirmed() {
        if (!isDue()) {
            return false;
        }
        long startNanos = System.nanoTime();
        System.gc();
        long endNanos = System.nanoTime();
        quietUntilNanos = endNanos + PAUSE_FACTOR * (endNanos - startNanos);
        canary = null;
        return isFull();
    }

    /** Says that a suspicion led to nothing, so that it is not raised again before the next collection. */
    public void dismiss() {
        canary = null;
    }

    private static boolean isFull() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory() > FULL_BYTES;
    }
}
