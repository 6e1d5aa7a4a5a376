package dev.penstock.engine.job;

import static java.util.Objects.requireNonNull;

import dev.penstock.codec.Codecs;
import dev.penstock.engine.checkpoint.CheckpointWriter;
import dev.penstock.engine.checkpoint.EncodedTable;
import dev.penstock.engine.checkpoint.StoredState;
import dev.penstock.engine.source.TimeBoard;
import dev.penstock.engine.task.Environment;
import dev.penstock.engine.task.Scheduler;
import dev.penstock.engine.task.StageFailure;
import dev.penstock.engine.task.Task;
import dev.penstock.engine.task.TaskListener;
import dev.penstock.job.JobConfig;
import dev.penstock.plan.Barrier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The tasks of one attempt at a job, and what they have reported. Reports of an earlier attempt cannot reach it. */
final class Execution implements TaskListener {
    final Checkpointer checkpoints;
    private final Runnable wakeSupervisor;
    private final List<Task> tasks = new ArrayList<>();
    private final List<Scheduler.Handle> handles = new ArrayList<>();
    private final Queue<List<EncodedTable>> snapshots = new ConcurrentLinkedQueue<>();
    private final AtomicInteger snapshotsDue = new AtomicInteger();
    private final AtomicInteger commitsDue = new AtomicInteger();
    private final AtomicInteger unfinished = new AtomicInteger();
    private final AtomicInteger unclosed = new AtomicInteger();
    private final AtomicReference<@Nullable StageFailure> failure = new AtomicReference<>();
    private boolean stopping;

    /** Lists the splits, checks the sinks and wires the tasks. Nothing runs yet. */
    Execution(JobSpec spec, @Nullable CheckpointWriter writer, JobStats stats, Runnable wakeSupervisor) {
        this.wakeSupervisor = wakeSupervisor;
        Environment environment = environment(spec, writer, stats);
        Connectors connectors = new Connectors(spec.topology(), environment);
        boolean isStartSaved = writer == null || !connectors.hasNewSource();
        stats.time = new TimeBoard();
        for (Wiring.Wired wired : Wiring.wire(spec.topology(), environment, connectors, stats.time)) {
            tasks.add(new Task(wired.wiring(), this, isStartSaved));
            handles.add(wired.handle());
        }
        unfinished.set(tasks.size());
        this.checkpoints = new Checkpointer(this, writer, isStartSaved, spec, stats);
    }

    private static Environment environment(JobSpec spec, @Nullable CheckpointWriter writer, JobStats stats) {
        LocalHost host = spec.host();
        JobConfig config = spec.config();
        Codecs codecs = new Codecs(spec.classLoader(), config.getCodecs(), config.getRenamedClasses());
        return new Environment(
                host,
                host.scheduler,
                host.disk,
                host.spill,
                host.config,
                config,
                spec.classLoader(),
                codecs,
                stats.counters,
                writer == null ? host.scheduler.randomId() : writer.claimed().runId(),
                writer == null ? 1 : writer.execution(),
                writer == null ? null : new StoredState(requireNonNull(spec.directory()), writer.claimed(), codecs),
                new ConcurrentHashMap<>());
    }

    void start() {
        unclosed.set(tasks.size());
        for (int i = 0; i < tasks.size(); i++) {
            handles.get(i).start(tasks.get(i));
        }
    }

    void startBarrier(Barrier barrier) {
        snapshotsDue.set(tasks.size());
        for (Task task : tasks) {
            task.requestBarrier(barrier);
        }
    }

    /** The state of all tasks, in the order of their indexes, once all have passed the barrier. */
    @Nullable
    List<EncodedTable> takeSnapshots() {
        if (snapshotsDue.get() > 0) {
            return null;
        }
        List<EncodedTable> tables = new ArrayList<>();
        while (!snapshots.isEmpty()) {
            tables.addAll(snapshots.remove());
        }
        if (!tables.isEmpty()) {
            tables.sort(Comparator.comparingInt(EncodedTable::task));
        }
        return tables;
    }

    void startCommit(long checkpointId) {
        commitsDue.set(tasks.size());
        for (Task task : tasks) {
            task.requestCommit(checkpointId);
        }
    }

    void stop() {
        stopping = true;
        for (Scheduler.Handle handle : handles) {
            handle.stop();
        }
    }

    boolean hasCommitted() {
        return commitsDue.get() == 0;
    }

    boolean isFinished() {
        return unfinished.get() == 0;
    }

    boolean isStopping() {
        return stopping;
    }

    boolean isClosed() {
        return unclosed.get() == 0;
    }

    /** The first failure, if there was one. */
    @Nullable
    StageFailure failure() {
        return failure.get();
    }

    @Override
    public void snapshotted(List<EncodedTable> tables) {
        snapshots.add(tables);
        countDown(snapshotsDue);
    }

    @Override
    public void committed() {
        countDown(commitsDue);
    }

    @Override
    public void finished() {
        countDown(unfinished);
    }

    @Override
    public void closed() {
        countDown(unclosed);
    }

    @Override
    public void failed(StageFailure cause) {
        failure.compareAndSet(null, cause);
        wakeSupervisor.run();
    }

    private void countDown(AtomicInteger due) {
        if (due.decrementAndGet() == 0) {
            wakeSupervisor.run();
        }
    }
}
