package dev.penstock.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.penstock.engine.job.LocalHost;
import dev.penstock.engine.seeded.SeededScheduler;
import dev.penstock.engine.seeded.SimulatedDisk;
import dev.penstock.job.EngineConfig;
import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import dev.penstock.job.JobStatus;
import dev.penstock.storage.CheckpointException;
import dev.penstock.storage.Disk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Runs the pipeline of one seed through several processes, each on other settings and each ended by a random fault, and
 * then checks its output. The seed decides everything, so a failure replays.
 */
final class Simulation {
    private static final int MAX_FAULTS = 8;
    private static final int MAX_STEPS = 3_000_000;

    enum Fault {
        /** The process dies between two steps. */
        KILL,
        /** The process dies in a disk operation. */
        CRASH_IN_WRITE,
        SUSPEND,
        CANCEL,
        /** From here on the process goes on for a while, and is then killed. */
        RESTART,
        HICCUP,
        FULL_DISK,
        READ_ONLY_DISK,
        /** One call to the disk fails, a few times over. */
        DISK_ERROR
    }

    final Scenario scenario;

    /** The faults that met a job which had checkpointed some input and not yet completed. */
    final List<Fault> faultsInMidRun = new ArrayList<>();

    private final long seed;
    private final SimulatedDisk disk;
    private final FailingDisk failing;
    private final Disk jobsDisk;
    private final List<String> history = new ArrayList<>();
    private SeededScheduler scheduler;
    private long nowMillis;
    private int stepsPerMilli;

    /** Creates a simulation whose jobs see the disk through a wrapper. */
    Simulation(long seed, UnaryOperator<Disk> wrapper) {
        this.seed = seed;
        this.scenario = new Scenario(seed);
        this.disk = new SimulatedDisk(seed);
        this.failing = new FailingDisk(disk);
        this.jobsDisk = wrapper.apply(failing.view);
    }

    void run() {
        try {
            int faults = scenario.between(2, MAX_FAULTS);
            while (!runProcess(faults-- > 0)) {
                assertThat(faults).as("an undisturbed process completes").isNotNegative();
            }
            disk.powerCut();
            scenario.verify(disk);
        } catch (Exception | AssertionError e) {
            throw new AssertionError("Seed " + seed + ": " + e.getMessage() + "\n" + history + "\n" + scenario, e);
        }
    }

    /** Returns whether the job has completed. */
    private boolean runProcess(boolean disturbed) throws IOException {
        EngineConfig engine = scenario.engine();
        history.add(engine.getThreads() + " threads");
        scheduler = new SeededScheduler(scenario.between(0, 1 << 30), nowMillis);
        stepsPerMilli = scenario.pick(List.of(5, 30, 200));
        scenario.world.answerOn(scheduler);
        scenario.world.hiccupAfter(0);
        LocalHost host = new LocalHost(engine, scheduler, jobsDisk);
        boolean completed = false;
        try {
            completed = runJob(host, disturbed);
        } catch (SimulatedDisk.Crash e) {
            history.add("crashed outside a task");
        } catch (UncheckedIOException e) {
            if (!disturbed || !isInjected(e)) {
                throw e;
            }
            history.add("could not claim");
        } catch (CheckpointException e) {
            completed = e.getMessage().contains("has completed");
            if (!completed) {
                throw e;
            }
        }
        failing.failAfter(0, FailingDisk.Manner.WITHOUT_EFFECT);
        disk.crashAfter(1); // A dead process tidies nothing up.
        host.close();
        look();
        if (scenario.oneIn(3)) {
            disk.kill();
        } else {
            history.add("power cut");
            disk.powerCut();
        }
        nowMillis = scheduler.uptimeMillis();
        look();
        return completed;
    }

    private void look() throws IOException {
        for (Output output : scenario.outputs) {
            output.look(disk);
        }
    }

    private boolean runJob(LocalHost host, boolean disturbed) {
        if (disturbed && scenario.oneIn(12)) {
            disk.crashAfter(scenario.between(1, 15));
        } else if (disturbed && scenario.oneIn(6)) {
            failOneCall(); // It meets the claim or the restore.
        }
        JobConfig config = new JobConfig()
                .setName("job")
                .setCheckpointDirectory(Path.of("/simulated/checkpoints"))
                .setCheckpointInterval(Duration.ofMillis(scenario.between(1, disturbed ? 4 : 20)));
        Job job = host.submit(scenario.pipeline.toPlan(), config);
        if (disturbed) {
            advanceForAWhile(job);
            if (!job.getStatus().isTerminal()) {
                disturb(job, scenario.oneIn(3) ? Fault.CRASH_IN_WRITE : scenario.pick(List.of(Fault.values())));
            }
        } else {
            advance(job, MAX_STEPS, Long.MAX_VALUE);
            assertThat(job.getStatus())
                    .as("the status after %d steps", MAX_STEPS)
                    .matches(JobStatus::isTerminal);
        }
        if (job.getStatus() == JobStatus.FAILED) {
            Throwable failure = catchThrowable(job::join);
            if (!disturbed || !isInjected(failure)) {
                throw (RuntimeException) failure;
            }
        }
        return job.getStatus() == JobStatus.COMPLETED;
    }

    private static boolean isInjected(Throwable failure) {
        return failure != null
                && (failure instanceof SimulatedDisk.Crash
                        || failure instanceof World.Hiccup
                        || String.valueOf(failure.getMessage())
                                .matches("(?s).*(No space left|Read-only file|Input/output error).*")
                        || isInjected(failure.getCause()));
    }

    private void disturb(Job job, Fault fault) {
        history.add(fault + " after " + job.getMetrics().checkpoints().completed() + " checkpoints");
        if (job.getMetrics().checkpoints().completed() > 1) {
            faultsInMidRun.add(fault);
        }
        switch (fault) {
            case KILL -> {}
            case CRASH_IN_WRITE -> {
                disk.crashAfter(scenario.between(1, 20));
                advance(job, MAX_STEPS, Long.MAX_VALUE);
            }
            case SUSPEND -> job.suspend();
            case CANCEL -> {
                job.cancel();
                scheduler.runUntilQuiet();
            }
            case RESTART -> {
                job.suspend();
                if (job.getStatus() == JobStatus.SUSPENDED) {
                    job.resume();
                    advanceForAWhile(job);
                }
            }
            case HICCUP -> {
                scenario.world.hiccupAfter(scenario.between(1, 6));
                advance(job, MAX_STEPS, 4);
            }
            case DISK_ERROR -> {
                for (int errors = scenario.between(1, 3); errors > 0; errors--) {
                    failOneCall();
                    advance(job, MAX_STEPS, scenario.between(1, 3));
                }
            }
            case FULL_DISK, READ_ONLY_DISK -> {
                disk.setCapacity(fault == Fault.FULL_DISK ? scenario.between(0, 2000) : Long.MAX_VALUE);
                disk.setReadOnly(fault == Fault.READ_ONLY_DISK);
                advance(job, scenario.between(1, 150), 2);
                disk.setCapacity(Long.MAX_VALUE);
                disk.setReadOnly(false);
                advanceForAWhile(job);
            }
        }
    }

    private void failOneCall() {
        int calls = scenario.between(1, 50);
        FailingDisk.Manner manner = scenario.pick(List.of(FailingDisk.Manner.values()));
        history.add("call " + calls + " fails " + manner);
        failing.failAfter(calls, manner);
    }

    private void advanceForAWhile(Job job) {
        advance(job, MAX_STEPS, scenario.between(0, 3));
        advance(job, scenario.between(0, 40), Long.MAX_VALUE);
    }

    /** Runs until the job has ended, or taken so many more steps or checkpoints. */
    private void advance(Job job, int steps, long checkpoints) {
        long before = job.getMetrics().checkpoints().completed();
        for (int step = 0; step < steps && !job.getStatus().isTerminal(); step++) {
            if (step % 8 == 0
                    && checkpoints != Long.MAX_VALUE
                    && job.getMetrics().checkpoints().completed() - before >= checkpoints) {
                return;
            }
            if (scenario.oneIn(stepsPerMilli)) {
                scheduler.advance(1);
            }
            if (!scheduler.step() && !scheduler.advanceToNextDue()) {
                throw new AssertionError("Deadlock: every task waits, and nothing is due");
            }
        }
    }
}
