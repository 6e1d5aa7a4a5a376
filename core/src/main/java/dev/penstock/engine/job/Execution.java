package dev.penstock.engine.job;

import dev.penstock.engine.checkpoint.CheckpointWriter;
import dev.penstock.engine.checkpoint.EncodedTable;
import dev.penstock.engine.checkpoint.Manifest;
import dev.penstock.engine.task.Environment;
import dev.penstock.engine.task.HeapGuard;
import dev.penstock.engine.task.StageFailure;
import dev.penstock.engine.task.TaskListener;
import dev.penstock.operator.Barrier;
import dev.penstock.planner.Segment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The tasks of one attempt at a job, on all members, and what they have reported. Earlier attempts cannot reach it. */
final class Execution implements TaskListener {
    final Checkpointer checkpoints;
    final HeapGuard heap;
    final Runnable wakeSupervisor;
    private final LocalTasks local;
    private final Tasks remote;
    private final int taskCount;
    private final Queue<List<EncodedTable>> snapshots = new ConcurrentLinkedQueue<>();
    private final AtomicInteger snapshotsDue = new AtomicInteger();
    private final AtomicInteger commitsDue = new AtomicInteger();
    private final AtomicInteger unopened = new AtomicInteger();
    private final AtomicInteger unfinished = new AtomicInteger();
    private final AtomicInteger unclosed = new AtomicInteger();
    private final AtomicReference<@Nullable StageFailure> failure = new AtomicReference<>();
    private final AtomicBoolean checkpointAwaited = new AtomicBoolean();
    private boolean stopping;

    /** Lists the splits, checks the sinks and wires the tasks. Nothing runs yet. */
    Execution(
            JobSpec spec,
            @Nullable CheckpointWriter writer,
            JobStats stats,
            Cancellation cancellation,
            Runnable wakeSupervisor) {
        this.wakeSupervisor = wakeSupervisor;
        Manifest restored = writer == null ? null : writer.claimed();
        UUID runId = restored == null ? spec.host().scheduler.randomId() : restored.runId();
        long number = writer == null ? 1 : writer.execution();
        Environment environment = spec.environment(runId, number, restored, stats);
        this.heap = new HeapGuard(environment);
        Connectors connectors = new Connectors(spec.topology(), environment, cancellation);
        boolean isStartSaved = writer == null || !connectors.hasNewSource();
        Launch launch = new Launch(runId, number, restored, connectors.splits(), isStartSaved);
        int count = 0;
        for (Segment segment : spec.topology().segments()) {
            count += segment.parallelism();
        }
        this.taskCount = count;
        this.local = new LocalTasks(spec, launch, environment, stats, this);
        this.remote = spec.peers().tasks(launch, taskCount - local.count(), this);
        unopened.set(taskCount);
        unfinished.set(taskCount);
        this.checkpoints = new Checkpointer(this, writer, isStartSaved, spec, stats);
    }

    void start() {
        unclosed.set(taskCount);
        remote.start();
        local.start();
    }

    void startBarrier(Barrier barrier) {
        snapshotsDue.set(taskCount);
        remote.requestBarrier(barrier);
        local.requestBarrier(barrier);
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
        commitsDue.set(taskCount);
        remote.requestCommit(checkpointId);
        local.requestCommit(checkpointId);
    }

    void stop() {
        stopping = true;
        remote.stop();
        local.stop();
        checkpoints.abandon();
    }

    boolean hasCommitted() {
        return commitsDue.get() == 0;
    }

    boolean isOpen() {
        return unopened.get() == 0;
    }

    boolean isFinished() {
        return unfinished.get() == 0;
    }

    /** Whether a task has asked for a checkpoint since the last call. */
    boolean takeCheckpointRequest() {
        return checkpointAwaited.getAndSet(false);
    }

    boolean isStopping() {
        return stopping;
    }

    boolean isClosed() {
        return unclosed.get() == 0 && !checkpoints.isWriting();
    }

    /** The first failure, if there was one. */
    @Nullable
    StageFailure failure() {
        return failure.get();
    }

    @Override
    public void opened() {
        countDown(unopened);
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
    public void awaitsCheckpoint() {
        checkpointAwaited.set(true);
        wakeSupervisor.run();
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
