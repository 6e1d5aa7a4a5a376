package dev.penstock.engine.embedded;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Looks at the workers ten times a second. A step that it meets twice is asked to end, which covers items that have turned
 * slow since the budget was sized. One that goes on for a second on a shared thread is a single call, and is reported. It
 * counts its own looks, not time, so a pause of the whole JVM accuses nobody.
 */
final class Watchdog extends Thread {
    private static final long INTERVAL_MILLIS = 100;
    private static final int LOOKS_PER_SECOND = 10;

    private final List<Worker> shared;
    private final Set<Worker> own;
    private final Map<Worker, Sighting> sightings = new HashMap<>();

    private record Sighting(long step, int looks) {}

    Watchdog(List<Worker> shared, Set<Worker> own) {
        super("penstock-watchdog");
        this.shared = shared;
        this.own = own;
        setDaemon(true);
        setContextClassLoader(null);
    }

    @Override
    public void run() {
        try {
            while (true) {
                Thread.sleep(INTERVAL_MILLIS);
                lookAtAll();
            }
        } catch (InterruptedException e) {
            // The engine is closing.
        }
    }

    private void lookAtAll() {
        try {
            own.removeIf(worker -> !worker.thread.isAlive());
            sightings.keySet().removeIf(worker -> !worker.thread.isAlive());
            shared.forEach(worker -> look(worker, true));
            own.forEach(worker -> look(worker, false));
            sampleOne();
        } catch (OutOfMemoryError e) {
            // The job that has filled the heap fails, and the engine's other jobs still need watching.
        }
    }

    /** Taking a stack stops every thread for a moment, so each look takes one at most. */
    private void sampleOne() {
        List<Worker> workers = new ArrayList<>(sightings.keySet());
        Collections.shuffle(workers);
        for (Worker worker : workers) {
            Slot slot = worker.running;
            if (slot != null && slot.agent().wantsSample()) {
                StackTraceElement[] stack = worker.thread.getStackTrace();
                if (worker.running == slot) {
                    slot.agent().sampled(stack);
                }
                return;
            }
        }
    }

    private void look(Worker worker, boolean isShared) {
        Slot slot = worker.running;
        long step = worker.steps.get();
        Sighting last = sightings.get(worker);
        int looks = slot != null && last != null && last.step == step ? last.looks + 1 : 0;
        sightings.put(worker, new Sighting(step, looks));
        if (slot != null && looks > 0) {
            slot.agent().preempt();
            if (isShared && looks == LOOKS_PER_SECOND) {
                slot.agent().holdsThread(worker.thread.getStackTrace());
            }
        }
    }
}
