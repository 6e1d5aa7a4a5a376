package dev.penstock.engine.op.process;

import dev.penstock.state.OrderedListState;
import dev.penstock.state.StateSpec;
import dev.penstock.state.TimestampedValue;
import org.jspecify.annotations.Nullable;

final class OrderedListHandle extends Handle implements OrderedListState<Object> {
    OrderedListHandle(Callback callback, StateSpec<?> spec) {
        super(callback, spec);
    }

    @Override
    public void add(TimestampedValue<Object> element) {
        Object value = accept(((TimestampedValue<?>) accept(element)).value());
        ((SortedCell) cell()).add(element.timestamp(), value, expiry(), reached());
    }

    @Override
    public Iterable<TimestampedValue<Object>> read() {
        return snapshot((SortedCell) content(), Long.MIN_VALUE, Long.MAX_VALUE);
    }

    @Override
    public Iterable<TimestampedValue<Object>> readRange(long from, long to) {
        SortedCell cell = (SortedCell) content();
        return snapshot(from < to ? cell : null, from, to - 1);
    }

    @SuppressWarnings("unchecked")
    private Iterable<TimestampedValue<Object>> snapshot(@Nullable SortedCell cell, long first, long last) {
        return (Iterable<TimestampedValue<Object>>)
                (Iterable<?>) new FrozenElements.OfTimeline(cell, first, last, now());
    }

    @Override
    public void clearRange(long from, long to) {
        if (content() instanceof SortedCell cell && from < to) {
            cell.timeline.remove(from, to - 1);
            if (cell.timeline.isEmpty()) {
                clear();
            }
        }
    }
}
