package dev.penstock.engine.job;

import dev.penstock.engine.task.Agent;
import dev.penstock.engine.task.Scheduler;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One piece of a checkpoint's I/O, on a thread of its own, so that the supervisor can attend to a cancel meanwhile. */
final class Errand implements Agent {
    interface Work {
        void run() throws IOException;
    }

    private final String name;
    private final ClassLoader classLoader;
    private final Scheduler.Handle handle;
    private final Runnable onEnd;
    private final Work work;
    private @Nullable Throwable failure;
    private volatile boolean ended;

    private Errand(JobSpec spec, Runnable onEnd, Work work) {
        this.name = "checkpoint of " + spec.config().getName();
        this.classLoader = spec.classLoader();
        this.handle = spec.host().scheduler.newHandle(true);
        this.onEnd = onEnd;
        this.work = work;
    }

    static Errand start(JobSpec spec, Runnable onEnd, Work work) {
        Errand errand = new Errand(spec, onEnd, work);
        errand.handle.start(errand);
        return errand;
    }

    /** Interrupts the work, or keeps it from starting. To the store that is the same as a crash. */
    void abandon() {
        handle.stop();
    }

    boolean hasEnded() {
        return ended;
    }

    /** Throws what the work has thrown, if anything. */
    void rethrow() throws IOException {
        if (failure instanceof IOException e) {
            throw e;
        } else if (failure instanceof RuntimeException e) {
            throw e;
        } else if (failure instanceof Error e) {
            throw e;
        }
    }

    @Override
    public int step(int budget) {
        try {
            work.run();
        } catch (IOException | RuntimeException | Error e) {
            failure = e;
        }
        handle.stop();
        return 0;
    }

    @Override
    public long pauseMillis() {
        return Long.MAX_VALUE;
    }

    @Override
    public void close() {
        ended = true;
        onEnd.run();
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public ClassLoader classLoader() {
        return classLoader;
    }
}
