package dev.penstock.io.built;

import dev.penstock.function.BiConsumerFn;
import dev.penstock.io.SourceBuffer;
import dev.penstock.io.SplitReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reads one split of a {@link BuiltSource}, a batch at a time. It has a position only between batches. */
final class BuiltReader<S, T> implements SplitReader<T>, SourceBuffer<T> {
    private final SourceHooks<S> hooks;
    private final BiConsumerFn<? super S, SourceBuffer<T>> fill;
    private final boolean timestamped;
    private final S state;
    private final List<T> items = new ArrayList<>();
    private long[] timestamps = new long[16];
    private int next;
    private boolean finished;

    BuiltReader(SourceHooks<S> hooks, BiConsumerFn<? super S, SourceBuffer<T>> fill, boolean timestamped, S state) {
        this.hooks = hooks;
        this.fill = fill;
        this.timestamped = timestamped;
        this.state = state;
    }

    void restore(CustomPosition position) throws Exception {
        finished = position.finished();
        if (hooks.replay() != null && position.saved() != null) {
            hooks.replay().restore(state, position.saved());
        }
    }

    @Override
    public void add(T item) {
        if (timestamped) {
            throw new IllegalStateException("This source has native timestamps: call add(item, timestampMillis)");
        }
        items.add(item);
    }

    @Override
    public void add(T item, long timestampMillis) {
        if (!timestamped) {
            throw new IllegalStateException("To add timestamps, build the source with endlessWithTimestamps");
        }
        if (items.size() == timestamps.length) {
            timestamps = Arrays.copyOf(timestamps, 2 * timestamps.length);
        }
        timestamps[items.size()] = timestampMillis;
        items.add(item);
    }

    @Override
    public void finish() {
        finished = true;
    }

    @Override
    public boolean hasNext() throws Exception {
        if (next == items.size() && !finished) {
            items.clear();
            next = 0;
            fill.accept(state, this);
        }
        return next < items.size();
    }

    @Override
    public T next() {
        return items.get(next++);
    }

    @Override
    public long timestamp() {
        return timestamps[next - 1];
    }

    @Override
    public boolean isFinished() {
        return finished;
    }

    @Override
    public boolean hasPosition() {
        return next == items.size();
    }

    @Override
    public Object position() throws Exception {
        Object saved = hooks.replay() == null ? null : hooks.replay().save().apply(state);
        return new CustomPosition(hooks.splits(), saved, finished);
    }

    @Override
    public boolean needsCommits() {
        return hooks.replay() != null && hooks.replay().commit() != null;
    }

    @Override
    public void committed(Object position) throws Exception {
        Object saved = ((CustomPosition) position).saved();
        if (hooks.replay() != null && saved != null) {
            hooks.replay().commit(state, saved);
        }
    }

    @Override
    public void close() throws Exception {
        if (hooks.close() != null) {
            hooks.close().accept(state);
        }
    }
}
