package dev.penstock.engine.task;

import dev.penstock.codec.key.KeyTypes;
import dev.penstock.engine.checkpoint.EncodedTable;
import dev.penstock.engine.checkpoint.SnapshotEncoder;
import dev.penstock.engine.checkpoint.StoredState;
import dev.penstock.engine.exchange.Sender;
import dev.penstock.operator.Barrier;
import dev.penstock.operator.BatchReceiver;
import dev.penstock.operator.Committing;
import dev.penstock.operator.Operator;
import dev.penstock.operator.StateReader;
import dev.penstock.operator.Stateful;
import dev.penstock.plan.StateId;
import dev.penstock.planner.Unit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One operator of a {@link Chain}, with what it has been told. It restores and saves the operator's state. */
final class ChainedOperator {
    final Operator operator;
    final Unit unit;
    final UnitContext context;
    private final @Nullable Stateful state;
    long watermarkMillis = Operator.NO_TIME;
    boolean ended;

    /** For the head of a chain, the types in the keys that it was restored with. */
    @Nullable
    KeyTypes savedKeyTypes;

    interface Call {
        void run() throws Exception;
    }

    ChainedOperator(Operator operator, Unit unit, UnitContext context) {
        this.operator = operator;
        this.state = operator.state();
        this.unit = unit;
        this.context = context;
    }

    void restoreAndOpen(TaskWiring wiring) throws Exception {
        StoredState restored = wiring.environment().restored();
        StateId id = unit.stage().state();
        StateReader reader = restored == null || id == null
                ? null
                : restored.reader(id, wiring.index(), wiring.segment().parallelism());
        if (reader != null) {
            reader = TimeRepair.of(reader, unit.stage().maxLeadMillis(), wiring.environment());
        }
        if (reader != null && state != null) {
            state.restore(reader);
            if (unit.parent() < 0 && !wiring.environment().job().isAllowingMixedKeyTypes()) {
                savedKeyTypes = reader.keyTypes();
            }
        }
        operator.open();
        if (reader != null && (operator instanceof BatchReceiver || operator instanceof Sender)) {
            advance(SavedWatermark.read(reader));
        }
    }

    void advance(long millis) {
        if (millis > watermarkMillis && !ended) {
            watermarkMillis = millis;
            try {
                operator.watermark(millis);
            } catch (Throwable e) {
                throw context.fatal(e);
            }
        }
    }

    /** Prepares the operator's commit, and encodes its state. */
    List<EncodedTable> snapshot(Barrier barrier, TaskWiring wiring) {
        if (operator instanceof Committing committing) {
            call(() -> committing.prepare(barrier));
        }
        StateId id = unit.stage().state();
        if (id == null || state == null) {
            return List.of();
        }
        SnapshotEncoder out = new SnapshotEncoder(id, wiring.index(), barrier, context.codecs());
        call(() -> state.snapshot(out));
        if (operator instanceof BatchReceiver && SavedWatermark.isKeptFor(unit.stage())) {
            SavedWatermark.write(watermarkMillis, out);
        }
        if (unit.parent() < 0) {
            TimeRepair.noteRewind(wiring.environment(), out);
        }
        return out.finish();
    }

    /** Fails the job in this operator's name if the call throws. */
    void call(Call call) {
        try {
            call.run();
        } catch (Throwable e) {
            throw context.fatal(e);
        }
    }
}
