package dev.penstock.mapreduce;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** One try at a sub-task. A worker runs it; its reader ends it if it takes too long. Whichever comes first decides it. */
final class Attempt implements Runnable, Comparable<Attempt> {
    final SubTask task;
    final int number;
    private final SubTaskReader reader;

    @Nullable
    Object result;

    @Nullable
    Throwable error;

    private @Nullable Thread thread;
    private long startMillis;
    private boolean decided;

    Attempt(SubTask task, int number, SubTaskReader reader) {
        this.task = task;
        this.number = number;
        this.reader = reader;
    }

    @Override
    public void run() {
        if (!begin()) {
            return;
        }
        Object value = null;
        Throwable thrown = null;
        try {
            value = reader.work(this);
        } catch (Throwable e) {
            thrown = e;
        }
        if (!decide(value, thrown)) {
            reader.workers.resize(-1);
        }
    }

    private synchronized boolean begin() {
        thread = Thread.currentThread();
        startMillis = System.nanoTime() / 1_000_000;
        return !reader.closed;
    }

    private synchronized boolean decide(@Nullable Object value, @Nullable Throwable thrown) {
        if (decided) {
            return false;
        }
        decided = true;
        result = value;
        error = thrown;
        reader.decided(this);
        return true;
    }

    /** Interrupts the attempt if it is overdue. Its thread may ignore that, so another takes its place meanwhile. */
    synchronized void enforce(long timeoutMillis) {
        if (System.nanoTime() / 1_000_000 - startMillis > timeoutMillis
                && decide(null, new TimeoutException("No result in " + timeoutMillis + " ms"))) {
            reader.workers.resize(1);
            requireNonNull(thread).interrupt();
        }
    }

    @Override
    public int compareTo(Attempt other) {
        return Integer.compare(task.index(), other.task.index());
    }
}
