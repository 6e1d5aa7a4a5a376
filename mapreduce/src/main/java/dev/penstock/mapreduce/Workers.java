package dev.penstock.mapreduce;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The threads of one process. They take the attempts of all its readers from one queue, earliest sub-task first. */
final class Workers {
    private final int threads;
    private final Runnable onEnd;
    private @Nullable ThreadPoolExecutor pool;
    private int readers;

    /** Each thread runs {@code onEnd} as the last thing that it does. */
    Workers(int threads, Runnable onEnd) {
        this.threads = threads;
        this.onEnd = onEnd;
    }

    /** Threads inherit the job's class loader from the task that makes them. They are daemons, since one may never return. */
    synchronized void join() {
        if (readers++ == 0) {
            pool = new ThreadPoolExecutor(
                    threads, Integer.MAX_VALUE, 0, TimeUnit.SECONDS, new PriorityBlockingQueue<>(), work -> {
                        Thread thread = new Thread(() -> workAndEnd(work), "penstock-sub-task");
                        thread.setDaemon(true);
                        return thread;
                    });
            pool.prestartAllCoreThreads();
        }
    }

    private void workAndEnd(Runnable work) {
        try {
            work.run();
        } finally {
            onEnd.run();
        }
    }

    synchronized void submit(Attempt attempt) {
        requireNonNull(pool).execute(attempt);
    }

    /** Adds a thread for one that is held by an attempt that has timed out, or takes it away again. */
    synchronized void resize(int change) {
        if (pool != null) {
            pool.setCorePoolSize(Math.max(threads, pool.getCorePoolSize() + change));
        }
    }

    synchronized void leave() {
        if (--readers == 0) {
            requireNonNull(pool).shutdownNow();
            pool = null;
        }
    }
}
