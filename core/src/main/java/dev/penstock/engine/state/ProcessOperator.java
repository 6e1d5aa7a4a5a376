package dev.penstock.engine.state;

import dev.penstock.engine.table.KeyedTable;
import dev.penstock.jit.ClassCopies;
import dev.penstock.job.Millis;
import dev.penstock.plan.BatchReceiver;
import dev.penstock.plan.Flow;
import dev.penstock.plan.Link;
import dev.penstock.plan.Operator;
import dev.penstock.plan.OperatorContext;
import dev.penstock.plan.StateReader;
import dev.penstock.plan.StateWriter;
import dev.penstock.plan.Stateful;
import dev.penstock.plan.step.ProcessStep;
import dev.penstock.state.KeyedProcessor;
import org.jspecify.annotations.Nullable;

/** What the operators of {@code process} share: firing timers, sweeping expired state, and checkpoints. */
public abstract class ProcessOperator implements BatchReceiver, Stateful {

    final KeyedProcessor<@Nullable Object, Object, Object> processor;
    final Store store;
    final KeyedTable table;
    final OperatorContext context;
    final Flow flow;
    private boolean ended;

    ProcessOperator(
            KeyedProcessor<@Nullable Object, Object, Object> processor, ProcessStep step, OperatorContext context) {
        this.processor = processor;
        Columns columns = new Columns(context.stageName(), context.index());
        this.store = new Store(step, columns, context.input(), context.output(Link.MAIN), context.clock());
        this.table = store.table;
        this.context = context;
        this.flow = context.flow();
    }

    /** Makes the operator of a step. */
    public static Operator create(ProcessStep step, OperatorContext context) {
        Object processor = ClassCopies.specialize(Object.class, step.processor());
        Class<? extends Operator> template =
                step.window() == null ? KeyedProcessOperator.class : WindowProcessOperator.class;
        return ClassCopies.instantiate(Operator.class, template, processor, step, context);
    }

    /** Notes that a state in the table has changed, and perhaps got new timers or become empty. */
    abstract void changed(KeyState state);

    @Override
    public final void watermark(long watermarkMillis) {
        store.watermarkMillis = watermarkMillis;
        resume();
    }

    @Override
    public final void end() {
        ended = true;
        resume();
    }

    /** The event time up to which a state's timers may renew themselves at the end of input, whatever is pending. */
    long lifetimeMillis(KeyState state) {
        return store.watermarkMillis;
    }

    @Override
    public final void resume() {
        long wallMillis = context.clock().millis();
        while (!flow.isExhausted() && doNext(wallMillis)) {
            flow.take();
        }
        store.hasOverdueTimer = false;
    }

    /** Does one thing that is due, if there is one. Timers come before sweeps, so they see the state of their own time. */
    private boolean doNext(long wallMillis) {
        if (advanceEventTime(ended ? Long.MAX_VALUE : store.watermarkMillis)) {
            return true;
        }
        store.reach(store.timed ? store.watermarkMillis : NO_TIME);
        if (fireProcessingTimer(wallMillis)) {
            return true;
        }
        store.reach(store.timed ? NO_TIME : wallMillis);
        KeyState swept = ended ? null : store.sweepNext();
        if (swept != null) {
            changed(swept);
        }
        return swept != null;
    }

    /** Does the first thing that is due by an event time, if there is one. */
    boolean advanceEventTime(long limitMillis) {
        KeyState state = Timers.due(store.eventTimers, limitMillis);
        if (state == null) {
            return false;
        }
        if (ended) {
            state.limitTimers(lifetimeMillis(state));
        }
        long time = state.removeFirstTimer();
        long timestamp = Math.max(-Millis.LIMIT, Math.min(time, Millis.LIMIT));
        store.reach(store.timed ? timestamp : NO_TIME);
        Callback callback = new Callback(store, state, timestamp);
        try {
            processor.onTimer(time, callback);
        } catch (Throwable e) {
            failed(state, e);
        }
        callback.returned = true;
        changed(state);
        return true;
    }

    /** After the end of input it deletes them, so that a restore does not fire them either. */
    private boolean fireProcessingTimer(long wallMillis) {
        ProcessingTimers timers = Timers.due(store.processingTimers, ended ? Long.MAX_VALUE : wallMillis);
        if (timers == null) {
            return false;
        }
        long time = timers.removeFirstTimer();
        if (!ended) {
            store.reach(store.timed ? NO_TIME : Math.max(-Millis.LIMIT, time));
            Callback callback = new Callback(store, timers.state, Math.max(timers.timestamp, store.watermarkMillis));
            try {
                processor.onProcessingTimer(time, callback);
            } catch (Throwable e) {
                failed(timers.state, e);
            }
            callback.returned = true;
        }
        changed(timers.state);
        return true;
    }

    /** Reports a failure in a callback that has no item. */
    final void failed(KeyState state, Throwable cause) {
        context.failed(store.keyed ? state.get() : "a window", cause);
    }

    @Override
    public final void afterStep(boolean inputPaused) {
        store.processingTimers.wakeWhenDue(context);
        if (!store.timed && !ended) {
            store.sweeps.wakeWhenDue(context);
        }
    }

    @Override
    public final void snapshot(StateWriter out) throws Exception {
        store.snapshot(out);
    }

    @Override
    public final void restore(StateReader in) throws Exception {
        store.restore(in);
    }
}
