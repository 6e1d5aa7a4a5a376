package dev.penstock.engine.embedded;

import dev.penstock.engine.task.Agent;
import dev.penstock.engine.task.Scheduler;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Runs agents on threads. Cooperative agents are dealt to the shared workers in turn, so the tasks of a stage land on
 * different cores. Those workers are daemons; a running job keeps the process alive through its supervisor's thread.
 */
public final class ThreadScheduler implements Scheduler {
    private final List<Worker> shared = new ArrayList<>();
    private final Set<Worker> own = ConcurrentHashMap.newKeySet();
    private final AtomicInteger nextWorker = new AtomicInteger();
    private final Watchdog watchdog = new Watchdog(shared, own);

    /** Starts the shared threads. */
    public ThreadScheduler(int threads) {
        for (int i = 0; i < threads; i++) {
            Worker worker = new Worker(true);
            worker.start("penstock-" + i);
            shared.add(worker);
        }
        watchdog.start();
    }

    @Override
    public Handle newHandle(boolean mayBlock) {
        if (!mayBlock) {
            return new Slot(shared.get(Math.floorMod(nextWorker.getAndIncrement(), shared.size())));
        }
        Worker worker = new Worker(false);
        return new Slot(worker) {
            @Override
            public void start(Agent agent) {
                super.start(agent);
                worker.start("penstock-" + agent.name());
                own.add(worker);
            }
        };
    }

    @Override
    public InstantSource clock() {
        return InstantSource.system();
    }

    @Override
    public long uptimeMillis() {
        return System.nanoTime() / 1_000_000;
    }

    /** Unique rather than secret: a secure generator would double the time that a small job's process takes. */
    @Override
    public UUID randomId() {
        return new UUID(
                ThreadLocalRandom.current().nextLong(),
                ThreadLocalRandom.current().nextLong());
    }

    @Override
    public void await(CompletableFuture<?> future) throws InterruptedException {
        try {
            future.get();
        } catch (ExecutionException | CancellationException e) {
            // The caller reads the outcome from the future.
        }
    }

    @Override
    public void close() {
        List<Thread> threads = new ArrayList<>(List.of(watchdog));
        watchdog.interrupt();
        for (Collection<Worker> workers : List.of(shared, own)) {
            for (Worker worker : workers) {
                worker.shutDown();
                threads.add(worker.thread);
            }
        }
        threads.remove(Thread.currentThread());
        try {
            for (Thread thread : threads) {
                thread.join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
