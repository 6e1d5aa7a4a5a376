package dev.penstock.engine.op.process;

import static dev.penstock.engine.store.Deadline.EVENT_TIMER;
import static dev.penstock.engine.store.Deadline.EXPIRY;
import static dev.penstock.engine.store.Deadline.PROCESSING_TIMER;

import dev.penstock.engine.store.Deadline;
import dev.penstock.internal.Millis;
import dev.penstock.operator.Batch;
import dev.penstock.operator.BatchReceiver;
import dev.penstock.operator.Flow;
import dev.penstock.operator.Stateful;
import dev.penstock.window.Window;
import org.jspecify.annotations.Nullable;

/**
 * Template: the operator of {@code process}. Its {@link StateLayout} finds the state for each item. What is left here is time: in which
 * order timers fire, windows end and expired state is dropped.
 */
final class ProcessOperator implements BatchReceiver {
    private final Scope scope;
    private final Calls calls;
    private final StateLayout states;
    private final Flow flow;
    private final boolean hasWindowsOfTime;
    private boolean ended;

    ProcessOperator(@Nullable Window window, Scope scope, Calls calls, StateLayout states, Flow flow) {
        this.scope = scope;
        this.calls = calls;
        this.states = states;
        this.flow = flow;
        this.hasWindowsOfTime = window != null && !(window instanceof Window.Count);
    }

    @Override
    public Stateful state() {
        return Stateful.all(scope.columns, states.saved(), new ReachedTime(scope, states));
    }

    @Override
    public void consume(int ordinal, Batch batch) {
        scope.doubtedMillis = flow.doubt().fromMillis();
        states.consume(batch);
        if (scope.hasOverdueTimer) {
            resume();
        }
    }

    @Override
    public void watermark(long watermarkMillis) {
        scope.watermarkMillis = watermarkMillis;
        resume();
    }

    @Override
    public void end() {
        ended = true;
        resume();
    }

    @Override
    public void resume() {
        long wallMillis = scope.clock.millis();
        while (!flow.isExhausted() && doNext(wallMillis)) {
            flow.take();
        }
        scope.hasOverdueTimer = false;
    }

    /** Does one thing that is due, if there is one. Timers come before sweeps, so they see the state of their own time. */
    private boolean doNext(long wallMillis) {
        if (advanceEventTime(ended ? Deadline.END_OF_INPUT : scope.watermarkMillis)) {
            return true;
        }
        scope.reach(scope.timed ? scope.watermarkMillis : NO_TIME);
        if (fireProcessingTimer(wallMillis)) {
            return true;
        }
        scope.reach(scope.timed ? NO_TIME : wallMillis);
        KeyState expiring = ended ? null : states.nextDue(EXPIRY, scope.reachedMillis);
        if (expiring != null) {
            expiring.sweep(scope.reachedMillis);
            states.updateDue();
        }
        return expiring != null;
    }

    /** Does the first thing that is due by an event time, if there is one. A window ends after the timers up to its end. */
    private boolean advanceEventTime(long limitMillis) {
        long windowEnd = states.firstWindowEnd(limitMillis);
        if (fireEventTimer(Math.min(windowEnd, limitMillis))) {
            return true;
        }
        if (windowEnd != Deadline.NEVER) {
            states.endFirstWindow();
        }
        return windowEnd != Deadline.NEVER;
    }

    private boolean fireEventTimer(long limitMillis) {
        KeyState state = states.nextDue(EVENT_TIMER, limitMillis);
        if (state == null) {
            return false;
        }
        if (ended) {
            state.limitTimers(hasWindowsOfTime ? scope.windowEnd : scope.watermarkMillis);
        }
        long time = state.removeFirstTimer();
        long timestamp = Math.max(-Millis.LIMIT, Math.min(time, Millis.LIMIT));
        scope.reach(scope.timed ? timestamp : NO_TIME);
        calls.onTimer(state, time, timestamp);
        states.updateDue();
        return true;
    }

    /** After the end of input it deletes them, so that a restore does not fire them either. */
    private boolean fireProcessingTimer(long wallMillis) {
        KeyState state = states.nextDue(PROCESSING_TIMER, ended ? Deadline.END_OF_INPUT : wallMillis);
        if (state == null) {
            return false;
        }
        ProcessingTimers timers = state.processingTimers();
        long time = timers.removeFirstTimer();
        if (!ended) {
            scope.reach(scope.timed ? NO_TIME : Math.max(-Millis.LIMIT, time));
            calls.onProcessingTimer(state, time, Math.max(timers.timestamp, scope.watermarkMillis));
        }
        states.updateDue();
        return true;
    }

    @Override
    public void afterStep(boolean inputPaused) {
        flow.wakeAt(states.earliestMillis(PROCESSING_TIMER), scope.clock);
        if (!scope.timed && !ended) {
            flow.wakeAt(states.earliestMillis(EXPIRY), scope.clock);
        }
    }
}
