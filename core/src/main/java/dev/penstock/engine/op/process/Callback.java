package dev.penstock.engine.op.process;

import dev.penstock.operator.Operator;
import dev.penstock.state.KeyedContext;
import dev.penstock.state.State;
import dev.penstock.state.StateSpec;
import dev.penstock.state.StateSpec.Kind;
import org.jspecify.annotations.Nullable;

/**
 * The context of one call of a processor. Each call has its own, as it has its own handles, so that one which is kept for
 * later fails and does not reach another key.
 */
final class Callback implements KeyedContext<@Nullable Object, Object> {
    private static final String TIME_REMEDY =
            "Use withTimestamps or addTimestamps before this stage, or processingTime and setProcessingTimer.";

    final Scope scope;
    final KeyState state;
    private final long timestamp;

    /** Whether the state may differ from what the last checkpoint holds. */
    boolean changed;

    boolean returned;

    Callback(Scope scope, KeyState state, long timestamp) {
        this.scope = scope;
        this.state = state;
        this.timestamp = scope.timed ? timestamp : Operator.NO_TIME;
    }

    void check() {
        if (returned) {
            throw new IllegalStateException("A context or state handle was used after its callback had returned."
                    + " Use the context of the current callback, and ask it for the state again.");
        }
    }

    /** The time that TTLs are judged by. */
    long now() {
        return timestamp < scope.doubtedMillis ? ttlStart() : scope.reachedMillis;
    }

    /** The time that TTLs start from. A timestamp in doubt may yet prove right, and what it wrote must then be there. */
    long ttlStart() {
        return Math.max(timestamp, scope.reachedMillis);
    }

    @Override
    @SuppressWarnings("NullAway") // The type argument is nullable, which NullAway does not follow.
    public @Nullable Object key() {
        check();
        return scope.keyed ? scope.key.get() : null;
    }

    @Override
    public long timestamp() {
        check();
        if (!scope.timed) {
            throw new IllegalStateException("This stream has no timestamps. " + TIME_REMEDY);
        }
        return timestamp;
    }

    @Override
    public long watermark() {
        check();
        return scope.timed ? Math.max(scope.watermarkMillis, scope.reachedMillis) : Operator.NO_TIME;
    }

    @Override
    public long processingTime() {
        check();
        return scope.clock.millis();
    }

    @Override
    public long windowStart() {
        checkWindow();
        return scope.windowStart;
    }

    @Override
    public long windowEnd() {
        checkWindow();
        return scope.windowEnd;
    }

    private void checkWindow() {
        check();
        if (!scope.windowed) {
            throw new IllegalStateException("This stage has no windows. Call window before process.");
        }
    }

    @Override
    @SuppressWarnings("unchecked")
    public <S extends State> S state(StateSpec<S> spec) {
        check();
        return (S) handle(spec);
    }

    /** The compiler folds these tests for a spec in a constant, as it would not a switch, and can then drop the handle. */
    private Handle handle(StateSpec<?> spec) {
        Kind kind = spec.kind();
        if (kind == Kind.VALUE) {
            return spec.ttlMillis() == 0 ? new ValueHandle(this, spec) : new ExpiringValueHandle(this, spec);
        } else if (kind == Kind.SET) {
            return new SetHandle(this, spec);
        } else if (kind == Kind.MAP) {
            return new MapHandle(this, spec);
        } else if (kind == Kind.BAG) {
            return new BagHandle(this, spec);
        }
        return kind == Kind.COMBINING ? new CombiningHandle(this, spec) : new OrderedListHandle(this, spec);
    }

    @Override
    public void emit(@Nullable Object result) {
        check();
        if (result != null) {
            scope.next.item(FrozenElements.detach(result), timestamp);
        }
    }

    @Override
    public void setTimer(long time) {
        check();
        if (!scope.timed && !scope.bounded) {
            throw new IllegalStateException(
                    "This timer would never fire, because the endless stream has no timestamps. " + TIME_REMEDY);
        }
        state.addTimer(time);
        scope.hasNewDeadline = true;
        scope.hasOverdueTimer |= time <= scope.watermarkMillis;
        changed = true;
    }

    @Override
    public void deleteTimer(long time) {
        delete(state, time);
    }

    @Override
    public void setProcessingTimer(long time) {
        check();
        ProcessingTimers timers = state.processingTimers();
        timers.addTimer(time);
        scope.hasNewDeadline = true;
        timers.timestamp = Math.max(timers.timestamp, timestamp);
        changed = true;
    }

    @Override
    public void deleteProcessingTimer(long time) {
        delete(state.processingTimers, time);
    }

    private void delete(@Nullable Timers timers, long time) {
        check();
        if (timers != null && timers.hasTimers()) {
            timers.removeTimer(time);
            changed = true;
        }
    }
}
