package dev.penstock.engine.window;

import static java.util.Objects.requireNonNull;

import dev.penstock.codec.Codec;
import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import dev.penstock.engine.table.Key;
import dev.penstock.engine.table.KeyedTable;
import dev.penstock.engine.table.TableSnapshots;
import dev.penstock.function.BiFn;
import dev.penstock.plan.Batch;
import dev.penstock.plan.StateReader;
import dev.penstock.plan.StateWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.PriorityQueue;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The open sessions of a task's keys. A key's row holds its one session, or a tree of them by start. A session that
 * grows stays where it is in the queue of ends, and is put back when it comes up too soon.
 */
public final class OpenSessions {
    private static final String TABLE = "sessions";

    private final long gapMillis;
    private final BiFn<Object, Object, Object> merge;
    private final KeyedTable table = new KeyedTable(0, true);
    private final PriorityQueue<Session> byEnd = new PriorityQueue<>();
    private final Key probe = new Key();

    /** Creates the sessions. {@code merge} gives the value of two that become one, from the earlier's and the later's. */
    public OpenSessions(long gapMillis, BiFn<Object, Object, Object> merge) {
        this.gapMillis = gapMillis;
        this.merge = merge;
    }

    /** Touches the rows that a batch will need. */
    public void prefetch(Batch batch) {
        table.prefetch(batch);
    }

    /** The first session that an event would join, if any. The next snapshot writes it. */
    public @Nullable Session find(Key key, long timestamp) {
        int slot = table.find(key);
        if (slot < 0) {
            return null;
        }
        table.markChanged(slot);
        if (table.value(slot) instanceof Session only) {
            return joins(only, timestamp) ? only : null;
        }
        Map.Entry<Long, Session> before = tree(slot).floorEntry(timestamp);
        Map.Entry<Long, Session> found = before != null && joins(before.getValue(), timestamp)
                ? before
                : tree(slot).higherEntry(timestamp);
        return found != null && joins(found.getValue(), timestamp) ? found.getValue() : null;
    }

    private boolean joins(Session session, long timestamp) {
        return timestamp < session.end && session.start < timestamp + gapMillis;
    }

    /** Opens the session of an event that joins none. */
    public Session open(Key key, long timestamp, Object value) {
        Session session = new Session(key.get(), timestamp, timestamp + gapMillis, value);
        put(table.slot(key), session);
        schedule(session);
        return session;
    }

    private void put(int slot, Session session) {
        if (table.value(slot) == null) {
            table.setValue(slot, session);
            return;
        }
        if (table.value(slot) instanceof Session only) {
            table.setValue(slot, new TreeMap<>(Map.of(only.start, only)));
        }
        tree(slot).put(session.start, session);
    }

    /** Gives the session that {@link #find} returned its new value, and extends it, perhaps over the next one. */
    public void extend(Key key, Session session, long timestamp, Object value) throws Exception {
        if (session.value != value) {
            session.value = value;
        }
        long formerStart = session.start;
        session.start = Math.min(formerStart, timestamp);
        session.end = Math.max(session.end, timestamp + gapMillis);
        int slot = table.find(key);
        if (table.value(slot) != session) {
            NavigableMap<Long, Session> tree = tree(slot);
            if (session.start != formerStart) {
                tree.put(session.start, tree.remove(formerStart));
            }
            Map.Entry<Long, Session> next = tree.higherEntry(session.start);
            if (next != null && next.getKey() < session.end) {
                Session later = next.getValue();
                session.end = later.end;
                session.value = merge.apply(value, close(later));
            }
        }
    }

    /** The session that ends first, if it ends by a time. It stays open until {@link #close}. */
    public @Nullable Session nextDue(long watermarkMillis) {
        while (!byEnd.isEmpty() && byEnd.element().dueMillis <= watermarkMillis) {
            Session session = byEnd.element();
            if (session.value != null && session.dueMillis == session.end) {
                return session;
            }
            byEnd.remove();
            if (session.value != null) {
                schedule(session);
            }
        }
        return null;
    }

    /** Removes a session, and returns its value. */
    public Object close(Session session) {
        int slot = table.find(probe.set(session.key));
        if (table.value(slot) == session) {
            table.remove(slot);
        } else {
            NavigableMap<Long, Session> tree = tree(slot);
            tree.remove(session.start);
            table.markChanged(slot);
            if (tree.size() == 1) {
                table.setValue(slot, tree.firstEntry().getValue());
            }
        }
        Object value = session.value();
        session.value = null;
        return value;
    }

    private void schedule(Session session) {
        session.dueMillis = session.end;
        byEnd.add(session);
    }

    @SuppressWarnings("unchecked")
    private NavigableMap<Long, Session> tree(int slot) {
        return (NavigableMap<Long, Session>) requireNonNull(table.value(slot));
    }

    /** Writes the sessions, with a codec for their values. */
    public void snapshot(StateWriter out, Codec<Object> values) throws Exception {
        TableSnapshots.write(table, TABLE, out, new RowCodec(values));
    }

    /** Reads this task's sessions. */
    public void restore(StateReader in, Codec<Object> values) throws Exception {
        TableSnapshots.read(table, TABLE, in, new RowCodec(values));
        for (int slot = table.next(0); slot >= 0; slot = table.next(slot + 1)) {
            List<?> stored = (List<?>) requireNonNull(table.value(slot));
            table.setValue(slot, null);
            for (Object each : stored) {
                Session keyless = (Session) each;
                Session session =
                        new Session(probe.set(table, slot).get(), keyless.start, keyless.end, keyless.value());
                put(slot, session);
                schedule(session);
            }
        }
    }

    /** Writes a row's sessions, and reads them as a list of sessions that have yet to get their key. */
    private record RowCodec(Codec<Object> values) implements Codec<Object> {
        @Override
        public void write(Object row, Encoder out) throws Exception {
            Collection<?> sessions = row instanceof Map<?, ?> tree ? tree.values() : List.of(row);
            out.writeVarLong(sessions.size());
            for (Object each : sessions) {
                Session session = (Session) each;
                out.writeVarLong(session.start);
                out.writeVarLong(session.end - session.start);
                values.write(session.value(), out);
            }
        }

        @Override
        public Object read(Decoder in) throws Exception {
            List<Session> sessions = new ArrayList<>();
            for (long left = in.readVarLong(); left > 0; left--) {
                long start = in.readVarLong();
                sessions.add(new Session(Key.UNKEYED, start, start + in.readVarLong(), values.read(in)));
            }
            return sessions;
        }
    }
}
