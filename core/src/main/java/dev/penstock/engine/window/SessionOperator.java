package dev.penstock.engine.window;

import dev.penstock.aggregate.Aggregate;
import dev.penstock.engine.table.Key;
import dev.penstock.engine.table.KeyedTable;
import dev.penstock.engine.table.Lookahead;
import dev.penstock.engine.table.TableSnapshots;
import dev.penstock.plan.Batch;
import dev.penstock.plan.BatchReceiver;
import dev.penstock.plan.Flow;
import dev.penstock.plan.OperatorContext;
import dev.penstock.plan.Receiver;
import dev.penstock.plan.StateReader;
import dev.penstock.plan.StateWriter;
import dev.penstock.plan.Stateful;
import dev.penstock.window.Window;
import java.util.ArrayDeque;

/** Template: aggregates each key's sessions, and fires them in the order of their ends. */
final class SessionOperator implements BatchReceiver, Stateful {
    private static final String TABLE = "sessions";

    private final Aggregate<Object, Object, ?> aggregate;
    private final OpenWindows sessions;
    private final KeyedTable table;
    private final Lookahead lookahead;
    private final Results results;
    private final Receiver next;
    private final OperatorContext context;
    private final Flow flow;
    private final Key key = new Key();

    /** The sessions that have changed since their last early result. */
    private final ArrayDeque<OpenWindow> changed = new ArrayDeque<>();

    private boolean emitsEarly;
    private long watermarkMillis = NO_TIME;

    SessionOperator(
            Window.Session window,
            Aggregate<Object, Object, ?> aggregate,
            Results results,
            Receiver next,
            OperatorContext context) {
        this.aggregate = aggregate;
        this.sessions = new OpenWindows(window);
        this.table = sessions.table();
        this.lookahead = new Lookahead(table);
        this.results = results;
        this.next = next;
        this.context = context;
        this.flow = context.flow();
    }

    @Override
    public void consume(int ordinal, Batch batch) {
        touchSessions(lookahead.prepare(batch));
        while (batch.hasNext() && flow.take()) {
            int index = batch.position++;
            Object item = batch.items[index];
            long timestamp = batch.timestamps[index];
            if (timestamp < watermarkMillis) {
                context.late(item, timestamp, watermarkMillis);
                continue;
            }
            try {
                add(lookahead.find(key.set(batch, index), index), item, timestamp);
            } catch (Throwable e) {
                context.failed(item, e);
            }
        }
    }

    private void touchSessions(int items) {
        long touched = 0;
        for (int i = 0; i < items; i++) {
            if (lookahead.value(i) instanceof OpenWindow session) {
                touched += session.end + (session.value instanceof OpenWindow ? 1 : 0);
            }
        }
        lookahead.keep(touched);
    }

    /** An item that the aggregate throws on opens and extends nothing. */
    private void add(int slot, Object item, long timestamp) throws Exception {
        OpenWindow session = slot < 0 ? null : sessions.sessionFor(slot, timestamp);
        if (session == null) {
            Object accumulator = aggregate.accumulate(aggregate.create(), item);
            session = sessions.openSession(table.slot(key), timestamp, accumulator);
        } else {
            table.markChanged(slot);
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
        for (OpenWindow due; (due = sessions.nextDue(watermarkMillis)) != null && flow.take(); ) {
            emit(due, sessions.close(table.find(due), due), due.end - 1);
        }
        emitsEarly = !changed.isEmpty() && (emitsEarly || results.startsEarlyRound());
        while (emitsEarly && flow.take()) {
            OpenWindow session = changed.remove();
            session.changed = false;
            emitsEarly = !changed.isEmpty();
            if (session.value != null) {
                emit(session, session.value, EARLY);
            }
        }
    }

    private void emit(OpenWindow session, Object accumulator, long timestamp) {
        Object result;
        try {
            result = aggregate.finish(accumulator);
        } catch (Throwable e) {
            results.failed(session, e);
            return;
        }
        if (result != null) {
            next.item(results.of(session, session.start, session.end, result, timestamp), timestamp);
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
        TableSnapshots.write(table, TABLE, out, OpenWindows.rowCodec(TableSnapshots.ANY));
    }

    @Override
    public void restore(StateReader in) throws Exception {
        TableSnapshots.read(table, TABLE, in, OpenWindows.rowCodec(TableSnapshots.ANY));
        for (int slot = table.next(0); slot >= 0; slot = table.next(slot + 1)) {
            sessions.adopt(slot);
        }
    }
}
