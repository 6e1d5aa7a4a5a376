package dev.penstock.simulation;

import dev.penstock.engine.task.Agent;
import dev.penstock.engine.task.Scheduler;
import java.io.IOException;
import java.util.concurrent.Executor;

/** What the functions of a random pipeline reach outside the job: a service that answers later, and passing faults. */
final class World implements Executor {
    /** A fault that is gone when the job tries again. */
    static final class Hiccup extends IOException {}

    private volatile Scheduler scheduler;
    private int callsUntilHiccup;

    /** Runs later answers as agents of this scheduler, so that its seed decides when they come. */
    void answerOn(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    synchronized void hiccupAfter(int calls) {
        callsUntilHiccup = calls;
    }

    synchronized void mayFail() throws Hiccup {
        if (callsUntilHiccup > 0 && --callsUntilHiccup == 0) {
            throw new Hiccup();
        }
    }

    @Override
    public void execute(Runnable answer) {
        Scheduler.Handle handle = scheduler.newHandle(false);
        handle.start(new Answer(answer));
        handle.stop();
    }

    private record Answer(Runnable answer) implements Agent {
        @Override
        public int step(int budget) {
            return 0;
        }

        @Override
        public long pauseMillis() {
            return Long.MAX_VALUE;
        }

        @Override
        public void close() {
            answer.run();
        }

        @Override
        public String name() {
            return "answer";
        }

        @Override
        public ClassLoader classLoader() {
            return Answer.class.getClassLoader();
        }
    }
}
