package dev.penstock.engine.store;

import static java.util.Objects.requireNonNull;

import dev.penstock.engine.table.Key;
import dev.penstock.operator.StateReader;
import dev.penstock.operator.StateWriter;
import dev.penstock.operator.Stateful;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A store for each span of event time that has state, in the order of their starts. Windows at fixed times keep their state this
 * way, since all keys of a window end together: its store is gone through once and dropped whole, with no deadline for each key.
 */
public final class Spans implements Iterable<Span> {
    private final RowFormat format;
    private final LongUnaryOperator endOfStart;
    private final TreeMap<Long, Span> inOrder = new TreeMap<>();

    /** Finds a span in constant time, for input that jumps between many, and finds the span whose rows are due first. */
    private final KeyedStore byStart;

    private final Key key = new Key();

    /** The next span will probably need as much room as the one that was last removed. */
    private int expectedKeys;

    private @Nullable KeyedStore spare;

    /** A span is due when its first row is. */
    private record SpanRows(List<Deadline> deadlines) implements RowFormat {
        @Override
        public long dueMillis(Object row, Deadline deadline) {
            return ((Span) row).store().earliestMillis(deadline);
        }
    }

    /** Creates no spans yet, given the format of their rows and the end that goes with each start. */
    public Spans(RowFormat format, LongUnaryOperator endOfStart) {
        this.format = format;
        this.endOfStart = endOfStart;
        this.byStart = new KeyedStore(new SpanRows(format.deadlines()));
    }

    /** The span with a start, which is added if it is missing. */
    public Span startingAt(long start) {
        int slot = byStart.slot(key.set(start));
        Span span = (Span) byStart.value(slot);
        if (span == null) {
            span = new Span(
                    start, endOfStart.applyAsLong(start), spare != null ? spare : new KeyedStore(format, expectedKeys));
            spare = null;
            expectedKeys = 0;
            byStart.setValue(slot, span);
            inOrder.put(start, span);
        }
        return span;
    }

    /** The first span that starts at a time or later. */
    public @Nullable Span from(long time) {
        Map.Entry<Long, Span> entry = inOrder.ceilingEntry(time);
        return entry == null ? null : entry.getValue();
    }

    /** The span that starts first. */
    public @Nullable Span first() {
        return from(Long.MIN_VALUE);
    }

    /** Removes a span, whose store must not be used afterwards. */
    public void remove(Span span) {
        inOrder.remove(span.start());
        byStart.remove(byStart.find(key.set(span.start())));
        expectedKeys = span.store().size();
        spare = span.store().recycle() ? span.store() : null;
    }

    /** As {@link KeyedStore#update}, for a row of a span. */
    public void update(Span span, int slot) {
        span.store().update(slot);
        if (span.store().hasHadDeadlines()) {
            byStart.update(byStart.find(key.set(span.start())));
        }
    }

    /** The span that has the row which is due first, if it is due by a time. Ask its store for the row. */
    public @Nullable Span nextDue(Deadline deadline, long limitMillis) {
        for (int slot; (slot = byStart.nextDue(deadline, limitMillis)) >= 0; ) {
            Span span = (Span) requireNonNull(byStart.value(slot));
            if (span.store().nextDue(deadline, span.store().earliestMillis(deadline)) >= 0) {
                return span;
            }
        }
        return null;
    }

    /** As {@link KeyedStore#earliestMillis}, for all spans. */
    public long earliestMillis(Deadline deadline) {
        return byStart.earliestMillis(deadline);
    }

    @Override
    public Iterator<Span> iterator() {
        return inOrder.values().iterator();
    }

    /** These spans as a checkpoint's tables, each named by a prefix and its start. Their rows must have no deadlines. */
    public Stateful savedAs(String prefix) {
        return new Stateful() {
            @Override
            public void snapshot(StateWriter out) throws Exception {
                for (Span span : inOrder.values()) {
                    span.store().savedAs(prefix + span.start()).snapshot(out);
                }
            }

            @Override
            public void restore(StateReader in) throws Exception {
                for (String table : in.tables()) {
                    if (table.startsWith(prefix)) {
                        startingAt(Long.parseLong(table.substring(prefix.length())))
                                .store()
                                .savedAs(table)
                                .restore(in);
                    }
                }
            }
        };
    }
}
