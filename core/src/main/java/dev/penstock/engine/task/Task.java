package dev.penstock.engine.task;

import dev.penstock.engine.checkpoint.EncodedTable;
import dev.penstock.engine.exchange.Inbox;
import dev.penstock.engine.exchange.Intake;
import dev.penstock.engine.op.stateless.Receivers;
import dev.penstock.operator.Barrier;
import dev.penstock.operator.BatchReceiver;
import dev.penstock.operator.Flow;
import dev.penstock.operator.Operator;
import dev.penstock.operator.Producer;
import dev.penstock.operator.Receiver;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Runs one chain of operators, a step at a time. It knows nothing of threads or clocks, and never waits. */
public final class Task implements Agent {
    private final TaskWiring wiring;
    private final TaskListener listener;
    private final boolean readsBeforeFirstCheckpoint;
    private final Flow flow;
    private final Chain chain;
    private final TaskMeter meter;
    private final AtomicReference<@Nullable Barrier> requestedBarrier = new AtomicReference<>();
    private volatile long durableCheckpointId;
    private long committedCheckpointId;
    private volatile Phase phase = Phase.NEW;
    private @Nullable Intake intake;
    private boolean finished;
    private boolean checkpointDue;

    private enum Phase {
        NEW,
        RUNNING,
        /** Encoding state, which may take long through no fault of the user's. */
        SNAPSHOTTING,
        /** Past the last barrier: it only sends what is waiting, and commits. */
        STOPPING,
        FAILED
    }

    /** Creates a task. Its operators are made in its first step. */
    public Task(TaskWiring wiring, TaskListener listener, boolean readsBeforeFirstCheckpoint) {
        this.wiring = wiring;
        this.listener = listener;
        this.readsBeforeFirstCheckpoint = readsBeforeFirstCheckpoint;
        this.flow = new Flow(wiring.environment().engine().getOverflowLimit());
        this.chain = new Chain(wiring, flow);
        this.meter = new TaskMeter(wiring);
    }

    /** Starts a barrier here, if the task has no inputs that would bring it. Any thread may call this. */
    public void requestBarrier(Barrier barrier) {
        if (wiring.inputs().isEmpty()) {
            requestedBarrier.set(barrier);
            wiring.wake().run();
        }
    }

    /** Says that a checkpoint is durable. Any thread may call this. */
    public void requestCommit(long checkpointId) {
        durableCheckpointId = checkpointId;
        wiring.wake().run();
    }

    @Override
    public int step(int budget) {
        flow.refill(budget);
        if (phase == Phase.FAILED || chain.heap.isOutOfMemory()) {
            return 0;
        }
        boolean awaitsCalls = false;
        try {
            meter.stepStarts();
            if (intake == null) {
                meter.open();
                intake = intakeOf(chain.open());
                phase = Phase.RUNNING;
                listener.opened();
            }
            commitIfDurable();
            if (phase == Phase.STOPPING) {
                chain.resumeSenders();
            } else {
                boolean inputPaused = run(intake);
                chain.afterStep(inputPaused);
                if (flow.isCheckpointRequested()) {
                    askForCheckpoint();
                }
                awaitsCalls = !inputPaused && flow.spent() == 0 && chain.owesOutput();
            }
            return flow.spent();
        } catch (Throwable e) {
            phase = Phase.FAILED;
            chain.heap.beforeReporting(e);
            listener.failed(chain.fail(StageFailure.of(wiring.segment().head().name(), e)));
            return 0;
        } finally {
            meter.stepEnded(awaitsCalls, intake == null ? Operator.NO_TIME : intake.watermarkMillis());
        }
    }

    private Intake intakeOf(Operator head) {
        if (head instanceof Producer producer) {
            return new ProducerIntake(
                    producer, requestedBarrier, () -> readsBeforeFirstCheckpoint || committedCheckpointId > 0);
        }
        BatchReceiver receiver = head instanceof BatchReceiver own ? own : Receivers.unbatching((Receiver) head, flow);
        return new Inbox(wiring.inputs(), receiver, flow).checking(chain.savedKeyTypes());
    }

    private void commitIfDurable() {
        long checkpointId = durableCheckpointId;
        if (checkpointId > committedCheckpointId) {
            chain.commit(checkpointId);
            committedCheckpointId = checkpointId;
            checkpointDue = false;
            listener.committed();
        }
    }

    /** Works until the room or the input runs out, and returns whether it was the input. */
    private boolean run(Intake intake) throws Exception {
        chain.resume();
        boolean mayHaveMore = true;
        while (chain.settle(intake)) {
            chain.checkNotFailed();
            if (!finished && intake.isEnded() && chain.isFinished()) {
                finished = true;
                listener.finished();
            } else if (intake.isEnded() && chain.awaitsCommit()) {
                askForCheckpoint();
            }
            Barrier barrier = intake.barrier();
            if (barrier == null && mayHaveMore) {
                mayHaveMore = intake.feed();
            } else if (barrier == null || chain.owesOutput()) {
                return true;
            } else if (chain.announceBarrier()) {
                pass(barrier, intake);
                if (barrier.stopping()) {
                    return true;
                }
                mayHaveMore = true;
            }
        }
        return false;
    }

    /** Asks once for each commit, so that a checkpoint that fails is not tried again before its time. */
    private void askForCheckpoint() {
        if (!checkpointDue) {
            checkpointDue = true;
            listener.awaitsCheckpoint();
        }
    }

    private void pass(Barrier barrier, Intake intake) {
        phase = Phase.SNAPSHOTTING;
        List<EncodedTable> tables = chain.snapshot(barrier);
        intake.passBarrier();
        phase = barrier.stopping() ? Phase.STOPPING : Phase.RUNNING;
        listener.snapshotted(tables);
    }

    @Override
    public long pauseMillis() {
        return flow.wakeInMillis();
    }

    @Override
    public void close() {
        meter.stepStarts();
        chain.close(listener::failed);
        meter.close();
        listener.closed();
    }

    @Override
    public String name() {
        return wiring.segment().head().name() + "#" + wiring.index();
    }

    @Override
    public ClassLoader classLoader() {
        return wiring.environment().classLoader();
    }

    @Override
    public void preempt() {
        flow.preempt();
    }

    @Override
    public boolean wantsSample() {
        return meter.wantsSample();
    }

    @Override
    public void sampled(StackTraceElement[] stack) {
        meter.sampled(SlowCalls.culprit(wiring, stack));
    }

    @Override
    public void holdsThread(StackTraceElement[] stack) {
        if (phase == Phase.RUNNING) {
            SlowCalls.report(wiring, stack);
        }
    }
}
