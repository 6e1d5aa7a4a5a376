package dev.penstock.engine.op.window;

import dev.penstock.aggregate.Aggregate;
import dev.penstock.engine.store.Deadline;
import dev.penstock.engine.store.KeyedStore;
import dev.penstock.engine.store.RowFormat;
import dev.penstock.engine.table.Key;
import dev.penstock.operator.Batch;
import dev.penstock.operator.BatchReceiver;
import dev.penstock.operator.Flow;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Receiver;
import dev.penstock.operator.Stateful;
import dev.penstock.window.Window;
import java.util.ArrayDeque;
import java.util.Map;

/** Template: aggregates each key's sessions, and fires them in the order of their ends. */
final class SessionOperator implements BatchReceiver {
    private final Aggregate<Object, Object, ?> aggregate;
    private final OpenWindows sessions;
    private final KeyedStore store;
    private final Results results;
    private final Receiver next;
    private final OperatorContext context;
    private final Flow flow;
    private final Key key = new Key();

    /** The sessions that have changed since their last early result. */
    private final ArrayDeque<Map.Entry<Key, OpenWindow>> changed = new ArrayDeque<>();

    private boolean emitsEarly;
    private long watermarkMillis = NO_TIME;

    SessionOperator(
            Window.Session window,
            Aggregate<Object, Object, ?> aggregate,
            Results results,
            Receiver next,
            OperatorContext context) {
        this.aggregate = aggregate;
        this.sessions = new OpenWindows(window, RowFormat.ofObjects());
        this.store = sessions.store();
        this.results = results;
        this.next = next;
        this.context = context;
        this.flow = context.flow();
    }

    @Override
    public void consume(int ordinal, Batch batch) {
        store.admit(batch);
        while (batch.hasNext() && flow.take()) {
            int index = batch.position++;
            Object item = batch.items[index];
            long timestamp = batch.timestamps[index];
            if (OpenWindows.isLateForSessions(timestamp, watermarkMillis)) {
                context.late(item, timestamp, watermarkMillis);
                continue;
            }
            try {
                add(store.find(key.set(batch, index), index), item, timestamp);
            } catch (Throwable e) {
                context.failed(item, e);
            }
        }
    }

    /** An item that the aggregate throws on opens and extends nothing. */
    private void add(int slot, Object item, long timestamp) throws Exception {
        OpenWindow session = slot < 0 ? null : sessions.sessionFor(slot, timestamp);
        if (session == null) {
            Object accumulator = aggregate.accumulate(aggregate.create(), item);
            session = sessions.openSession(store.slot(key), timestamp, accumulator);
        } else {
            store.updateNoSooner(slot);
            Object accumulator = aggregate.accumulate(session.value(), item);
            if (session.value != accumulator) {
                session.value = accumulator;
            }
            Object later = sessions.extend(slot, session, timestamp);
            if (later != null) {
                session.value = aggregate.combine(accumulator, later);
            }
        }
        if (results.hasEarly() && !session.changed) {
            session.changed = true;
            changed.add(Map.entry(new Key().copy(key), session));
        }
    }

    @Override
    public void watermark(long watermarkMillis) {
        this.watermarkMillis = watermarkMillis;
        resume();
    }

    @Override
    public void end() {
        watermark(Long.MAX_VALUE);
    }

    @Override
    public void resume() {
        for (int slot; (slot = store.nextDue(Deadline.WINDOW_END, watermarkMillis)) >= 0 && flow.take(); ) {
            OpenWindow due = sessions.due(slot, Deadline.WINDOW_END);
            key.set(store, slot);
            emit(due, sessions.close(slot, due), due.end - 1);
        }
        emitsEarly = !changed.isEmpty() && (emitsEarly || results.startsEarlyRound());
        while (emitsEarly && flow.take()) {
            key.copy(changed.element().getKey());
            OpenWindow session = changed.remove().getValue();
            session.changed = false;
            emitsEarly = !changed.isEmpty();
            if (session.value != null) {
                emit(session, session.value, EARLY);
            }
        }
    }

    /** Emits a session of the key that is in the holder. */
    private void emit(OpenWindow session, Object accumulator, long timestamp) {
        Object result;
        try {
            result = aggregate.finish(accumulator);
        } catch (Throwable e) {
            results.failed(key, e);
            return;
        }
        if (result != null) {
            next.item(results.of(key, session.start, session.end, result, timestamp), timestamp);
        }
    }

    @Override
    public void afterStep(boolean inputPaused) {
        if (!changed.isEmpty()) {
            results.wakeForEarlyRound();
        }
    }

    @Override
    public Stateful state() {
        return store.savedAs("sessions");
    }
}
