package dev.penstock.engine.op.process;

import static java.util.Objects.requireNonNull;

import dev.penstock.engine.store.Timeline;
import dev.penstock.state.TimestampedValue;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** What reading a collection gives. It shares its state's memory, but no later change touches the part that it reads. */
abstract sealed class FrozenElements implements Iterable<Object> {
    /** The value itself or, if it is a snapshot, a JDK collection of its elements. */
    static Object detach(Object value) {
        return value instanceof FrozenElements snapshot ? snapshot.copy() : value;
    }

    Collection<Object> copy() {
        List<Object> elements = new ArrayList<>();
        forEach(elements::add);
        return elements;
    }

    @Override
    public String toString() {
        return copy().toString();
    }

    /** What a snapshot shows of each entry. */
    enum View {
        SET,
        BAG,
        VALUES,
        ENTRIES
    }

    static final class OfEntries extends FrozenElements {
        private final Entries entries;
        private final View view;
        private final long now;

        OfEntries(@Nullable Entries entries, View view, long now) {
            this.entries = entries == null ? new Entries(false) : entries.snapshot();
            this.view = view;
            this.now = now;
        }

        @Override
        Collection<Object> copy() {
            return view == View.SET ? new LinkedHashSet<>(super.copy()) : super.copy();
        }

        @Override
        public Iterator<Object> iterator() {
            return new Iterator<>() {
                private int next = entries.next(0, now);

                @Override
                public boolean hasNext() {
                    return next >= 0;
                }

                @Override
                public Object next() {
                    int at = next;
                    if (at < 0) {
                        throw new NoSuchElementException();
                    }
                    next = entries.next(at + 1, now);
                    return switch (view) {
                        case SET, BAG -> entries.element(at);
                        case VALUES -> requireNonNull(entries.value(at));
                        case ENTRIES -> Map.entry(entries.element(at), requireNonNull(entries.value(at)));
                    };
                }
            };
        }
    }

    static final class OfTimeline extends FrozenElements {
        private final Timeline timeline;
        private final long from;
        private final long to;
        private final long now;

        /** The bounds are inclusive. */
        OfTimeline(@Nullable SortedCell cell, long from, long to, long now) {
            this.timeline = cell == null ? new Timeline() : cell.timeline.copy();
            this.from = from;
            this.to = to;
            this.now = now;
        }

        @Override
        public Iterator<Object> iterator() {
            Timeline.Cursor nodes = timeline.between(from, to, now);
            return new Iterator<>() {
                private Timeline.@Nullable Node next = nodes.next();

                @Override
                public boolean hasNext() {
                    return next != null;
                }

                @Override
                public Object next() {
                    Timeline.Node node = next;
                    if (node == null) {
                        throw new NoSuchElementException();
                    }
                    next = nodes.next();
                    return new TimestampedValue<>(node.time(), node.value());
                }
            };
        }
    }
}
