package dev.penstock.engine.task;

import java.time.InstantSource;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** What a host supplies: threads, time and randomness. Any thread may call it. */
public interface Scheduler extends AutoCloseable {
    /** Makes the handle of an agent that may have to wait, and so needs its own thread, or of one that never does. */
    Handle newHandle(boolean mayBlock);

    /** The wall clock. */
    InstantSource clock();

    /** A clock that never jumps, for intervals. */
    long uptimeMillis();

    /** A random id. */
    UUID randomId();

    /** Waits until a future is done, whatever its outcome. */
    void await(CompletableFuture<?> future) throws InterruptedException;

    /** Ends all threads. Every agent has been stopped. */
    @Override
    void close();

    /** Controls one agent. It exists first, so that agents can be wired to wake each other. */
    interface Handle {
        /** Begins to step the agent. */
        void start(Agent agent);

        /** Has the agent stepped again soon. */
        void wake();

        /** Interrupts the agent's step if it is in one, steps it no more, and has it closed. */
        void stop();
    }
}
