package dev.penstock.engine.seeded;

import static java.util.Objects.requireNonNull;

import dev.penstock.engine.task.Agent;
import dev.penstock.engine.task.Scheduler;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Steps agents on the calling thread, in an order and with budgets that the seed decides, under a clock that moves only when
 * told to. Like a real scheduler it steps only agents that were woken or are due, so a lost wake-up shows as a deadlock.
 */
public final class SeededScheduler implements Scheduler {
    private static final int[] BUDGETS = {1, 1, 2, 3, 7, 64, 4096};

    private final SplittableRandom random;
    private final List<Slot> slots = new ArrayList<>();
    private final List<Slot> runnable = new ArrayList<>();
    private long nowMillis;
    private final InstantSource clock = () -> Instant.ofEpochMilli(nowMillis);

    private final class Slot implements Handle {
        @Nullable
        Agent agent;

        volatile boolean signalled = true;
        boolean stopped;
        long dueMillis = Long.MAX_VALUE;

        @Override
        public void start(Agent agent) {
            this.agent = agent;
            slots.add(this);
        }

        @Override
        public void wake() {
            signalled = true;
        }

        @Override
        public void stop() {
            stopped = true;
        }
    }

    /** Creates a scheduler whose clock stands at {@code startMillis}. */
    public SeededScheduler(long seed, long startMillis) {
        this.random = new SplittableRandom(seed);
        this.nowMillis = startMillis;
    }

    /** Steps or closes one agent that has something to do. Returns false if none has. */
    public boolean step() {
        runnable.clear();
        for (Slot slot : slots) {
            if (slot.signalled || slot.stopped || slot.dueMillis <= nowMillis) {
                runnable.add(slot);
            }
        }
        if (runnable.isEmpty()) {
            return false;
        }
        Slot slot = runnable.get(random.nextInt(runnable.size()));
        Thread thread = Thread.currentThread();
        ClassLoader callersLoader = thread.getContextClassLoader();
        thread.setContextClassLoader(requireNonNull(slot.agent).classLoader());
        try {
            step(slot, slot.agent);
        } finally {
            thread.setContextClassLoader(callersLoader);
        }
        return true;
    }

    private void step(Slot slot, Agent agent) {
        if (slot.stopped) {
            slots.remove(slot);
            agent.close();
            return;
        }
        slot.signalled = false;
        if (agent.step(BUDGETS[random.nextInt(BUDGETS.length)]) > 0) {
            slot.signalled = true;
        } else {
            long pauseMillis = agent.pauseMillis();
            slot.dueMillis = pauseMillis == Long.MAX_VALUE ? pauseMillis : nowMillis + pauseMillis;
        }
    }

    /** Steps until no agent has anything to do at the present time. */
    public void runUntilQuiet() {
        while (step()) {}
    }

    /** Moves the clock on, and steps nothing. */
    public void advance(long millis) {
        nowMillis += millis;
    }

    /** Moves the clock on to when the next agent is due. Returns false if none ever will be. */
    public boolean advanceToNextDue() {
        long nextMillis = Long.MAX_VALUE;
        for (Slot slot : slots) {
            nextMillis = Math.min(nextMillis, slot.dueMillis);
        }
        nowMillis = nextMillis == Long.MAX_VALUE ? nowMillis : Math.max(nowMillis, nextMillis);
        return nextMillis != Long.MAX_VALUE;
    }

    /** Runs the agents until the future is done, skipping the time in which they would all sleep. */
    @Override
    public void await(CompletableFuture<?> future) throws InterruptedException {
        while (!future.isDone()) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            if (!step() && !advanceToNextDue()) {
                throw new IllegalStateException("Deadlock: every task waits, and nothing is due");
            }
        }
    }

    @Override
    public Handle newHandle(boolean mayBlock) {
        return new Slot();
    }

    @Override
    public InstantSource clock() {
        return clock;
    }

    @Override
    public long uptimeMillis() {
        return nowMillis;
    }

    @Override
    public UUID randomId() {
        return new UUID(random.nextLong(), random.nextLong());
    }

    @Override
    public void close() {
        runUntilQuiet();
    }
}
