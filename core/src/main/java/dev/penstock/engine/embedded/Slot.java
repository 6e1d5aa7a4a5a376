package dev.penstock.engine.embedded;

import static java.util.Objects.requireNonNull;

import dev.penstock.engine.task.Agent;
import dev.penstock.engine.task.Scheduler;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * An agent's place on a worker. It sizes the agent's budget so that a step takes about a millisecond, whatever an item
 * costs: long enough to keep caches warm, short enough to share the thread.
 */
class Slot implements Scheduler.Handle {
    static final long NEVER = Long.MAX_VALUE;

    private static final long STEP_NANOS = 1_000_000;
    private static final int MAX_BUDGET = 1 << 17;
    private static final long MAX_PAUSE_MILLIS = 3_600_000;

    private final Worker worker;
    private volatile @Nullable Agent agent;
    private volatile boolean signalled = true;
    private volatile boolean stopped;

    /** Whether the agent is in a step, and so may be interrupted. Guarded by this. */
    private boolean stepping;

    private int budget = 1;
    private boolean hasDeadline;
    private long deadlineNanos;

    Slot(Worker worker) {
        this.worker = worker;
    }

    @Override
    public void start(Agent agent) {
        this.agent = agent;
        worker.add(this);
    }

    @Override
    public final void wake() {
        if (!signalled) {
            signalled = true;
            LockSupport.unpark(worker.thread);
        }
    }

    @Override
    public final synchronized void stop() {
        stopped = true;
        if (stepping && Thread.currentThread() != worker.thread) {
            agent().preempt();
            worker.thread.interrupt();
        }
        LockSupport.unpark(worker.thread);
    }

    final Agent agent() {
        return requireNonNull(agent);
    }

    final boolean isStopped() {
        return stopped;
    }

    /** How long until the agent needs a step: zero or less for now, or {@link #NEVER}. */
    final long nanosUntilDue(long nowNanos) {
        return signalled || stopped ? 0 : hasDeadline ? deadlineNanos - nowNanos : NEVER;
    }

    /** Steps the agent, on the worker's thread. */
    final void step() {
        synchronized (this) {
            if (stopped) {
                return;
            }
            stepping = true;
        }
        signalled = false;
        long startNanos = System.nanoTime();
        int work = agent().step(budget);
        long endNanos = System.nanoTime();
        synchronized (this) {
            stepping = false;
            Thread.interrupted();
        }
        if (work > 0) {
            signalled = true;
            adaptBudget(work, endNanos - startNanos);
        } else {
            long pauseMillis = agent().pauseMillis();
            hasDeadline = pauseMillis != Long.MAX_VALUE;
            deadlineNanos = endNanos + Math.min(pauseMillis, MAX_PAUSE_MILLIS) * 1_000_000;
        }
    }

    private void adaptBudget(int work, long elapsedNanos) {
        if (elapsedNanos > 2 * STEP_NANOS) {
            budget = (int) Math.max(1, work * STEP_NANOS / elapsedNanos);
        } else if (work >= budget && elapsedNanos < STEP_NANOS / 2) {
            budget = Math.min(MAX_BUDGET, 2 * budget);
        }
    }
}
