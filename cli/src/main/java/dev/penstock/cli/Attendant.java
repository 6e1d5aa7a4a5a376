package dev.penstock.cli;

import dev.penstock.dashboard.Dashboard;
import dev.penstock.job.Job;
import dev.penstock.job.JobStatus;
import dev.penstock.plan.Bootstrap;
import dev.penstock.plan.Host;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Looks after the embedded jobs of the program that a command runs: shows them, and suspends them when it is stopped. */
final class Attendant implements Consumer<Host>, Supplier<List<Job>> {
    private static final int ENGINES_KEPT = 10;
    private static final long SUSPEND_PATIENCE_SECONDS = 30;
    private static final int LOOKS_PER_SECOND = 50;

    /** A program may start engines without end, so the older ones stay only while it can still use them. */
    private final List<WeakReference<Host>> engines = new ArrayList<>();

    private final Deque<Host> latest = new ArrayDeque<>();

    private Attendant() {}

    /** Attends to the engines that start from now on, for the life of the process. */
    static void attend(DashboardOptions options) {
        Attendant attendant = new Attendant();
        Bootstrap.watch(attendant);
        Dashboard dashboard = options.isWanted() ? options.start(attendant) : null;
        if (StandardStreams.STATUS != null) {
            new ProgressBar(attendant, StandardStreams.STATUS).start();
        }
        Runtime.getRuntime().addShutdownHook(new Thread(() -> attendant.leave(dashboard), "penstock-exit"));
    }

    @Override
    public synchronized void accept(Host engine) {
        engines.removeIf(older -> older.refersTo(null));
        engines.add(new WeakReference<>(engine));
        latest.add(engine);
        if (latest.size() > ENGINES_KEPT) {
            latest.remove();
        }
    }

    /** The jobs of all engines, oldest first. */
    @Override
    public synchronized List<Job> get() {
        List<Job> jobs = new ArrayList<>();
        for (WeakReference<Host> reference : engines) {
            Host engine = reference.get();
            if (engine != null) {
                jobs.addAll(engine.jobs());
            }
        }
        return jobs;
    }

    private void leave(@Nullable Dashboard dashboard) {
        if (StandardStreams.STATUS != null) {
            StandardStreams.STATUS.close();
        }
        List<Thread> suspensions = new ArrayList<>();
        for (Job job : get()) {
            // A checkpoint would put the output that was lost behind the job.
            if (canSuspend(job) && !StandardStreams.hasFailed()) {
                Thread suspension = new Thread(() -> suspend(job), "penstock-suspend");
                suspension.start();
                suspensions.add(suspension);
            }
        }
        await(suspensions);
        if (dashboard != null && !StandardStreams.hasFailed()) {
            dashboard.close();
        }
    }

    private static boolean canSuspend(Job job) {
        JobStatus status = job.getStatus();
        return !status.isTerminal()
                && status != JobStatus.SUSPENDED
                && job.getMetrics().graph().checkpointed();
    }

    private static void suspend(Job job) {
        String name = Printable.line(job.getName());
        System.err.println("penstock: suspending job \"" + name + "\" at a checkpoint...");
        job.suspend();
        JobStatus status = job.getStatus();
        System.err.println("penstock: job \"" + name + "\" is " + status
                + (status == JobStatus.SUSPENDED ? ". Run the program again to go on." : "."));
    }

    /** A second Ctrl-C cannot end a JVM that is already exiting, so the wait has a limit. */
    private static void await(List<Thread> suspensions) {
        long looksLeft = SUSPEND_PATIENCE_SECONDS * LOOKS_PER_SECOND;
        try {
            for (Thread suspension : suspensions) {
                while (suspension.isAlive() && !StandardStreams.hasFailed()) {
                    if (looksLeft-- == 0) {
                        System.err.println("penstock: no checkpoint in " + SUSPEND_PATIENCE_SECONDS
                                + " seconds. The last one stands, and the next run goes on from there.");
                        return;
                    }
                    suspension.join(1000 / LOOKS_PER_SECOND);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
