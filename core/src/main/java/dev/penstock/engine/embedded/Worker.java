package dev.penstock.engine.embedded;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A thread that steps its agents in turn, and parks when none has work. One that is not shared ends with its agent. */
final class Worker implements Runnable {
    /** Parking and waking cost tens of microseconds, so a busy worker first waits about that long for more. */
    private static final long SPIN_NANOS = 30_000;

    final Thread thread = new Thread(this);
    private final boolean shared;
    private final Queue<Slot> arrivals = new ConcurrentLinkedQueue<>();
    private final List<Slot> slots = new ArrayList<>();
    private volatile boolean shutDown;

    /** For the watchdog: the slot that is being stepped, and a number that changes with each step. */
    volatile @Nullable Slot running;

    final AtomicLong steps = new AtomicLong();

    Worker(boolean shared) {
        this.shared = shared;
    }

    void start(String name) {
        thread.setName(name);
        thread.setDaemon(shared);
        thread.setContextClassLoader(null);
        thread.start();
    }

    void add(Slot slot) {
        arrivals.add(slot);
        LockSupport.unpark(thread);
    }

    void shutDown() {
        shutDown = true;
        LockSupport.unpark(thread);
    }

    @Override
    public void run() {
        long lastWorkNanos = System.nanoTime();
        do {
            while (!arrivals.isEmpty()) {
                slots.add(arrivals.remove());
            }
            long nowNanos = System.nanoTime();
            long waitNanos = stepAll(nowNanos);
            if (waitNanos <= 0) {
                lastWorkNanos = System.nanoTime();
            } else if (shared && nowNanos - lastWorkNanos < SPIN_NANOS) {
                Thread.onSpinWait();
            } else if (arrivals.isEmpty() && !shutDown) {
                Thread.interrupted();
                LockSupport.parkNanos(this, waitNanos);
            }
        } while (!slots.isEmpty() || (shared && !shutDown));
    }

    /** Returns zero if it stepped any agent, and otherwise how long until one is due. */
    private long stepAll(long nowNanos) {
        long waitNanos = Slot.NEVER;
        for (int i = 0; i < slots.size(); i++) {
            Slot slot = slots.get(i);
            long dueNanos = slot.nanosUntilDue(nowNanos);
            waitNanos = Math.min(waitNanos, dueNanos);
            if (dueNanos <= 0) {
                thread.setContextClassLoader(slot.agent().classLoader());
                steps.incrementAndGet();
                running = slot;
                slot.step();
                running = null;
                if (slot.isStopped()) {
                    slots.remove(i--);
                    slot.agent().close();
                }
                thread.setContextClassLoader(null);
            }
        }
        return waitNanos;
    }
}
