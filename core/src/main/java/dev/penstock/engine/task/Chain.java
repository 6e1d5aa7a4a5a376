package dev.penstock.engine.task;

import dev.penstock.codec.KeyTypes;
import dev.penstock.engine.checkpoint.EncodedTable;
import dev.penstock.engine.checkpoint.SnapshotEncoder;
import dev.penstock.engine.checkpoint.StoredState;
import dev.penstock.engine.exchange.Intake;
import dev.penstock.engine.exchange.Sender;
import dev.penstock.engine.operator.Operators;
import dev.penstock.engine.source.TaskSplits;
import dev.penstock.plan.Barrier;
import dev.penstock.plan.BatchReceiver;
import dev.penstock.plan.Committing;
import dev.penstock.plan.Flow;
import dev.penstock.plan.Link;
import dev.penstock.plan.Operator;
import dev.penstock.plan.Receiver;
import dev.penstock.plan.StateReader;
import dev.penstock.plan.Stateful;
import dev.penstock.plan.step.StatelessStep;
import dev.penstock.plan.step.TimestampStep;
import dev.penstock.planner.StateId;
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
    private final List<Member> members = new ArrayList<>();
    private final List<Member> senders = new ArrayList<>();
    private final List<Operator> beforeClocks = new ArrayList<>();

    /** The types in the keys that the head was restored with. */
    @Nullable
    KeyTypes savedKeyTypes;

    private @Nullable TaskSplits splits;
    private @Nullable StageFailure failure;
    private boolean idle;
    private boolean inCommit;

    /** An operator, with what it has been told. */
    private static final class Member {
        final Operator operator;
        final @Nullable Stateful state;
        final Unit unit;
        final UnitContext context;
        long watermarkMillis = Operator.NO_TIME;
        boolean ended;

        Member(Operator operator, Unit unit, UnitContext context) {
            this.operator = operator;
            this.state = operator.state();
            this.unit = unit;
            this.context = context;
        }
    }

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
        for (Member member : members) {
            call(member, () -> restoreAndOpen(member));
        }
        Collections.reverse(members);
        return members.get(0).operator;
    }

    private Operator create(int index, Map<Integer, List<Receiver>> readers) {
        Map<Integer, Receiver> outputs = new HashMap<>();
        readers.forEach((port, receivers) -> outputs.put(port, Operators.fanOut(receivers)));
        UnitContext context = new UnitContext(wiring, this, index, outputs);
        try {
            Member member = new Member(
                    OperatorFactory.create(units.get(index), wiring, splits, context), units.get(index), context);
            members.add(member);
            heap.add(member.unit, member.operator);
            if (member.operator instanceof Sender) {
                senders.add(member);
            }
            return member.operator;
        } catch (Throwable e) {
            throw context.fatal(e);
        }
    }

    private void restoreAndOpen(Member member) throws Exception {
        StoredState restored = wiring.environment().restored();
        StateId id = member.unit.stage().state();
        StateReader reader = restored == null || id == null
                ? null
                : restored.reader(id, wiring.index(), wiring.segment().parallelism());
        if (reader != null) {
            reader = TimeRepair.of(reader, member.unit.stage().maxLeadMillis(), wiring.environment());
        }
        if (reader != null && member.state != null) {
            member.state.restore(reader);
            if (member.unit.parent() < 0 && !wiring.environment().job().isAllowingMixedKeyTypes()) {
                savedKeyTypes = reader.keyTypes();
            }
        }
        member.operator.open();
        if (reader != null && (member.operator instanceof BatchReceiver || member.operator instanceof Sender)) {
            advance(member, SavedWatermark.read(reader));
        }
    }

    /** Offers waiting batches again: all of them, since one receiver may be waiting for what is meant for another. */
    void resumeSenders() {
        for (Member member : senders) {
            ((Sender) member.operator).resume();
        }
    }

    /** Lets paused operators go on, tail first. */
    void resume() {
        resumeSenders();
        for (int i = members.size() - 1; i >= 0 && !flow.isExhausted(); i--) {
            Member member = members.get(i);
            try {
                member.operator.resume();
            } catch (Throwable e) {
                throw member.context.fatal(e);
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
        advance(members.get(0), intake.watermarkMillis());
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
        for (Member member : senders) {
            ((Sender) member.operator).idle(idle);
        }
    }

    /** A chained operator holds its output watermark back while it is paused, so this is safe unless the head is. */
    @Override
    public void publishWatermarks() {
        for (int i = 1; i < members.size(); i++) {
            Member parent = members.get(units.get(i).parent());
            if (units.get(i).parentPort() >= Link.MAIN) {
                advance(members.get(i), parent.operator.outputWatermark(parent.watermarkMillis));
            }
        }
    }

    private static void advance(Member member, long watermarkMillis) {
        if (watermarkMillis > member.watermarkMillis && !member.ended) {
            member.watermarkMillis = watermarkMillis;
            try {
                member.operator.watermark(watermarkMillis);
            } catch (Throwable e) {
                throw member.context.fatal(e);
            }
        }
    }

    private void passEnd() {
        for (Member member : members) {
            Member parent = member.unit.parent() < 0 ? null : members.get(member.unit.parent());
            if (!member.ended
                    && !flow.isExhausted()
                    && (parent == null
                            || (parent.ended && !parent.operator.owesOutput() && !parent.operator.awaitsCommit()))) {
                member.ended = true;
                call(member, member.operator::end);
            }
        }
    }

    /** Whether every operator has had its end and emitted all that it will. */
    boolean isFinished() {
        for (Member member : members) {
            if (!member.ended) {
                return false;
            }
        }
        return !owesOutput();
    }

    boolean awaitsCommit() {
        for (Member member : members) {
            if (member.ended && member.operator.awaitsCommit()) {
                return true;
            }
        }
        return false;
    }

    boolean owesOutput() {
        for (Member member : members) {
            if (member.operator.owesOutput()) {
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

    /** Sends the barrier on, so that other tasks need not wait, and then encodes the state. */
    List<EncodedTable> snapshot(Barrier barrier) {
        for (Member member : senders) {
            ((Sender) member.operator).barrier(barrier);
        }
        List<EncodedTable> tables = new ArrayList<>();
        for (Member member : members) {
            if (member.operator instanceof Committing committing) {
                call(member, () -> committing.prepare(barrier));
            }
            StateId id = member.unit.stage().state();
            Stateful state = member.state;
            if (id != null && state != null) {
                SnapshotEncoder out = new SnapshotEncoder(id, wiring.index(), barrier, member.context.codecs());
                call(member, () -> state.snapshot(out));
                if (member.operator instanceof BatchReceiver && SavedWatermark.isKeptFor(member.unit.stage())) {
                    SavedWatermark.write(member.watermarkMillis, out);
                }
                if (member.unit.parent() < 0) {
                    TimeRepair.noteRewind(wiring.environment(), out);
                }
                tables.addAll(out.finish());
            }
        }
        return tables;
    }

    void commit(long checkpointId) {
        inCommit = true;
        for (Member member : members) {
            if (member.operator instanceof Committing committing) {
                call(member, () -> committing.commit(checkpointId));
            }
        }
        inCommit = false;
    }

    void afterStep(boolean inputPaused) {
        for (Member member : members) {
            try {
                member.operator.afterStep(inputPaused);
            } catch (Throwable e) {
                throw member.context.fatal(e);
            }
        }
        checkNotFailed();
        heap.check();
    }

    /** Closes every operator, and reports each that fails. */
    void close(Consumer<StageFailure> failures) {
        for (Member member : members) {
            try {
                member.operator.close();
            } catch (Throwable e) {
                failures.accept(StageFailure.of(member.context.stageName(), e));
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

    private interface Call {
        void run() throws Exception;
    }

    private static void call(Member member, Call call) {
        try {
            call.run();
        } catch (Throwable e) {
            throw member.context.fatal(e);
        }
    }
}
