package dev.penstock.engine.task;

import dev.penstock.codec.key.KeyTypes;
import dev.penstock.engine.checkpoint.EncodedTable;
import dev.penstock.engine.exchange.Intake;
import dev.penstock.engine.exchange.Sender;
import dev.penstock.engine.op.source.TaskSplits;
import dev.penstock.engine.op.source.TimestampStep;
import dev.penstock.engine.op.stateless.Receivers;
import dev.penstock.engine.op.stateless.StatelessStep;
import dev.penstock.operator.Barrier;
import dev.penstock.operator.Committing;
import dev.penstock.operator.Flow;
import dev.penstock.operator.Operator;
import dev.penstock.operator.Receiver;
import dev.penstock.plan.Link;
import dev.penstock.planner.Unit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The operators of one task. Items pass from one to the next by plain calls; everything else (watermarks, ends, barriers)
 * is handed to each in turn from here, parents first, so that no operator needs to forward it or to wait for room.
 */
final class Chain implements TaskSplits.Downstream {
    final Flow flow;
    private final TaskWiring wiring;
    final HeapGuard heap;
    private final List<Unit> units;
    private final List<ChainedOperator> operators = new ArrayList<>();
    private final List<ChainedOperator> senders = new ArrayList<>();
    private final List<Operator> beforeClocks = new ArrayList<>();

    @Nullable
    TaskSplits splits;

    private @Nullable StageFailure failure;
    private boolean idle;
    private boolean inCommit;

    /** How many operators have heard that a barrier is coming. */
    private int beforeBarrier;

    Chain(TaskWiring wiring, Flow flow) {
        this.wiring = wiring;
        this.flow = flow;
        this.heap = new HeapGuard(wiring.environment());
        this.units = wiring.segment().units();
    }

    /** Makes the operators, tail first since each is specialised to the next, then restores and opens them. */
    Operator open() {
        if (wiring.source() != null) {
            splits = new TaskSplits(
                    wiring.source().splits(), wiring.index(), wiring.segment().parallelism(), this);
        }
        Map<Integer, Map<Integer, List<Receiver>>> readers = new HashMap<>();
        BitSet feedsClock = new BitSet();
        for (int i = units.size() - 1; i >= 0; i--) {
            Unit unit = units.get(i);
            Operator operator = create(i, readers.getOrDefault(i, Map.of()));
            if (feedsClock.get(i)) {
                beforeClocks.add(operator);
            }
            if (unit.parent() >= 0) {
                readers.computeIfAbsent(unit.parent(), parent -> new HashMap<>())
                        .computeIfAbsent(unit.parentPort(), port -> new ArrayList<>())
                        .add(0, (Receiver) operator);
                if (feedsClock.get(i) || (unit.step() instanceof TimestampStep step && step.hasWatermarks())) {
                    feedsClock.set(unit.parent());
                }
            }
        }
        for (ChainedOperator chained : operators) {
            chained.call(() -> chained.restoreAndOpen(wiring));
        }
        Collections.reverse(operators);
        return operators.get(0).operator;
    }

    private Operator create(int index, Map<Integer, List<Receiver>> readers) {
        Map<Integer, Receiver> outputs = new HashMap<>();
        readers.forEach((port, receivers) -> outputs.put(port, Receivers.all(receivers)));
        UnitContext context = new UnitContext(wiring, this, index, outputs);
        try {
            ChainedOperator chained = new ChainedOperator(context.createOperator(), units.get(index), context);
            operators.add(chained);
            heap.add(chained.unit, chained.operator);
            if (chained.operator instanceof Sender) {
                senders.add(chained);
            }
            return chained.operator;
        } catch (Throwable e) {
            throw context.fatal(e);
        }
    }

    /** The types in the keys that the head was restored with. */
    @Nullable
    KeyTypes savedKeyTypes() {
        return operators.get(0).savedKeyTypes;
    }

    /** Offers waiting batches again: all of them, since one receiver may be waiting for what is meant for another. */
    void resumeSenders() {
        for (ChainedOperator chained : senders) {
            ((Sender) chained.operator).resume();
        }
    }

    /** Lets paused operators go on, tail first. */
    void resume() {
        resumeSenders();
        for (int i = operators.size() - 1; i >= 0 && !flow.isExhausted(); i--) {
            ChainedOperator chained = operators.get(i);
            try {
                chained.operator.resume();
            } catch (Throwable e) {
                throw chained.context.fatal(e);
            }
        }
    }

    /** Passes on the time, idleness and end of the intake. Returns whether all is passed and there is room for more. */
    boolean settle(Intake intake) {
        if (flow.isExhausted()) {
            return false;
        }
        if (idle && !intake.isIdle()) {
            setIdle(false);
        }
        operators.get(0).advance(intake.watermarkMillis());
        if (flow.isExhausted()) {
            return false;
        }
        publishWatermarks();
        if (!idle && !flow.isExhausted() && intake.isIdle() && !owesOutput()) {
            setIdle(true);
        }
        if (intake.isEnded()) {
            passEnd();
        }
        return !flow.isExhausted();
    }

    private void setIdle(boolean idle) {
        this.idle = idle;
        for (ChainedOperator chained : senders) {
            ((Sender) chained.operator).idle(idle);
        }
    }

    /** A chained operator holds its output watermark back while it is paused, so this is safe unless the head is. */
    @Override
    public void publishWatermarks() {
        for (int i = 1; i < operators.size(); i++) {
            ChainedOperator parent = operators.get(units.get(i).parent());
            if (units.get(i).parentPort() >= Link.MAIN) {
                operators.get(i).advance(parent.operator.outputWatermark(parent.watermarkMillis));
            }
        }
    }

    private void passEnd() {
        for (ChainedOperator chained : operators) {
            ChainedOperator parent = chained.unit.parent() < 0 ? null : operators.get(chained.unit.parent());
            if (!chained.ended
                    && !flow.isExhausted()
                    && (parent == null
                            || (parent.ended && !parent.operator.owesOutput() && !parent.operator.awaitsCommit()))) {
                chained.ended = true;
                chained.call(chained.operator::end);
            }
        }
    }

    /** Whether every operator has had its end and emitted all that it will. */
    boolean isFinished() {
        for (ChainedOperator chained : operators) {
            if (!chained.ended) {
                return false;
            }
        }
        return !owesOutput();
    }

    boolean awaitsCommit() {
        for (ChainedOperator chained : operators) {
            if (chained.ended && chained.operator.awaitsCommit()) {
                return true;
            }
        }
        return false;
    }

    boolean owesOutput() {
        for (ChainedOperator chained : operators) {
            if (chained.operator.owesOutput()) {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean isBehindClocks() {
        for (Operator operator : beforeClocks) {
            if (operator.owesOutput()) {
                return true;
            }
        }
        return false;
    }

    /** Lets each operator emit ahead of a barrier, parents first. Returns whether all have, and the barrier can pass. */
    boolean announceBarrier() {
        while (!flow.isExhausted() && !owesOutput()) {
            if (beforeBarrier == operators.size()) {
                beforeBarrier = 0;
                return true;
            }
            ChainedOperator chained = operators.get(beforeBarrier++);
            if (!chained.ended) {
                chained.call(chained.operator::beforeBarrier);
            }
        }
        return false;
    }

    /** Sends the barrier on, so that other tasks need not wait, and then encodes the state. */
    List<EncodedTable> snapshot(Barrier barrier) {
        for (ChainedOperator chained : senders) {
            ((Sender) chained.operator).barrier(barrier);
        }
        List<EncodedTable> tables = new ArrayList<>();
        for (ChainedOperator chained : operators) {
            tables.addAll(chained.snapshot(barrier, wiring));
        }
        return tables;
    }

    void commit(long checkpointId) {
        inCommit = true;
        for (ChainedOperator chained : operators) {
            if (chained.operator instanceof Committing committing) {
                chained.call(() -> committing.commit(checkpointId));
            }
        }
        inCommit = false;
    }

    void afterStep(boolean inputPaused) {
        for (ChainedOperator chained : operators) {
            try {
                chained.operator.afterStep(inputPaused);
            } catch (Throwable e) {
                throw chained.context.fatal(e);
            }
        }
        checkNotFailed();
        heap.check();
    }

    /** Closes every operator, and reports each that fails. */
    void close(Consumer<StageFailure> failures) {
        for (ChainedOperator chained : operators) {
            try {
                chained.operator.close();
            } catch (Throwable e) {
                failures.accept(StageFailure.of(chained.context.stageName(), e));
            }
        }
    }

    /** Where the item at a unit came from, if it is still the one that the source read last. */
    @Nullable
    String locationAt(int unit) {
        for (int i = unit; i >= 0; i = units.get(i).parent()) {
            if (units.get(i).exchange() == null && units.get(i).step() instanceof StatelessStep.MapAsync) {
                return null;
            }
        }
        return splits == null || inCommit ? null : splits.location();
    }

    /** Remembers the first failure, since it may unwind through user code that swallows or wraps it. Returns that one. */
    StageFailure fail(StageFailure cause) {
        failure = failure == null ? heap.explain(cause) : failure;
        return failure;
    }

    void checkNotFailed() {
        if (failure != null) {
            throw failure;
        }
    }
}
