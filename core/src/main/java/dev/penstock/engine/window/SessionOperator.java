package dev.penstock.engine.window;

import dev.penstock.aggregate.Aggregate;
import dev.penstock.engine.table.Key;
import dev.penstock.engine.table.TableSnapshots;
import dev.penstock.plan.Batch;
import dev.penstock.plan.BatchReceiver;
import dev.penstock.plan.Flow;
import dev.penstock.plan.OperatorContext;
import dev.penstock.plan.Receiver;
import dev.penstock.plan.StateReader;
import dev.penstock.plan.StateWriter;
import dev.penstock.plan.Stateful;
import java.util.ArrayDeque;

/** Template: aggregates each key's sessions, and fires them in the order of their ends. */
final class SessionOperator implements BatchReceiver, Stateful {
    private final Aggregate<Object, Object, ?> aggregate;
    private final OpenSessions sessions;
    private final Results results;
    private final Receiver next;
    private final OperatorContext context;
    private final Flow flow;
    private final Key key = new Key();

    /** The sessions that have changed since their last early result. */
    private final ArrayDeque<Session> changed = new ArrayDeque<>();

    private boolean emitsEarly;
    private long watermarkMillis = NO_TIME;

    SessionOperator(
            Aggregate<Object, Object, ?> aggregate,
            OpenSessions sessions,
            Results results,
            Receiver next,
            OperatorContext context) {
        this.aggregate = aggregate;
        this.sessions = sessions;
        this.results = results;
        this.next = next;
        this.context = context;
        this.flow = context.flow();
    }

    @Override
    public void consume(int ordinal, Batch batch) {
        sessions.prefetch(batch);
        while (batch.hasNext() && flow.take()) {
            int index = batch.position++;
            Object item = batch.items[index];
            long timestamp = batch.timestamps[index];
            if (timestamp < watermarkMillis) {
                context.late(item, timestamp, watermarkMillis);
                continue;
            }
            try {
                add(key.set(batch, index), item, timestamp);
            } catch (Throwable e) {
                context.failed(item, timestamp, e);
            }
        }
    }

    private void add(Key key, Object item, long timestamp) throws Exception {
        Session session = sessions.find(key, timestamp);
        if (session == null) {
            session = sessions.open(key, timestamp, aggregate.accumulate(aggregate.create(), item));
        } else {
            sessions.extend(key, session, timestamp, aggregate.accumulate(session.value(), item));
        }
        if (results.hasEarly() && !session.changed) {
            session.changed = true;
            changed.add(session);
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
        for (Session due; (due = sessions.nextDue(watermarkMillis)) != null && flow.take(); ) {
            emit(due, sessions.close(due), due.end - 1);
        }
        emitsEarly = !changed.isEmpty() && (emitsEarly || results.startsEarlyRound());
        while (emitsEarly && flow.take()) {
            Session session = changed.remove();
            session.changed = false;
            emitsEarly = !changed.isEmpty();
            if (session.value != null) {
                emit(session, session.value, EARLY);
            }
        }
    }

    private void emit(Session session, Object accumulator, long timestamp) {
        key.set(session.key);
        Object result;
        try {
            result = aggregate.finish(accumulator);
        } catch (Throwable e) {
            results.failed(key, timestamp, e);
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
    public void snapshot(StateWriter out) throws Exception {
        sessions.snapshot(out, TableSnapshots.ANY);
    }

    @Override
    public void restore(StateReader in) throws Exception {
        sessions.restore(in, TableSnapshots.ANY);
    }
}
