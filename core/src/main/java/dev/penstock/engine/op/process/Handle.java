package dev.penstock.engine.op.process;

import dev.penstock.state.ReadableState;
import dev.penstock.state.State;
import dev.penstock.state.StateSpec;
import org.jspecify.annotations.Nullable;

/** One callback's access to one state. A state that is empty has no cell. */
abstract class Handle implements State {
    private final Callback callback;
    final Column column;

    /** The column is looked up last: with that loop between the two allocations, the compiler could not drop the callback. */
    Handle(Callback callback, StateSpec<?> spec) {
        this.callback = callback;
        this.column = callback.scope.columns.of(spec);
    }

    /** The cell or bare value, for a caller that neither changes it nor hands out a part that the user may change. */
    final @Nullable Object peek() {
        callback.check();
        return callback.state.content(column.index);
    }

    /** The cell or bare value, which the next checkpoint will write. */
    final @Nullable Object content() {
        Object content = peek();
        callback.changed |= content != null;
        return content;
    }

    final void setContent(Object content) {
        callback.check();
        callback.state.setContent(column.index, content);
        callback.changed = true;
    }

    /** The cell, which is made if there is none. The caller must not leave it empty. */
    final Cell cell() {
        Object content = content();
        return content != null ? (Cell) content : newCell();
    }

    private Cell newCell() {
        Cell cell = column.newCell();
        setContent(cell);
        if (column.spec.ttlMillis() > 0) {
            callback.state.sweepAt(expiry(), cell);
            callback.scope.hasNewDeadline = true;
        }
        return cell;
    }

    final long now() {
        return callback.now();
    }

    final long reached() {
        return callback.scope.reachedMillis;
    }

    /** The expiry of an element that is written now. */
    final long expiry() {
        long ttlMillis = column.spec.ttlMillis();
        return ttlMillis == 0 ? Cell.NEVER : callback.ttlStart() + ttlMillis;
    }

    /** A snapshot of a set, map or bag. Unless it shows only keys, the user may change what it holds. */
    final Iterable<Object> snapshot(FrozenElements.View view) {
        Entries entries = (Entries) (view == FrozenElements.View.SET ? peek() : content());
        if (entries != null) {
            entries.trim(reached());
            if (entries.size() == 0) {
                clear();
            }
        }
        return new FrozenElements.OfEntries(entries, view, now());
    }

    /** Checks something that the user wants to store or look up. */
    final Object accept(@Nullable Object element) {
        callback.check();
        if (element == null) {
            throw new NullPointerException("The state \"" + column.spec.name() + "\" cannot hold null");
        }
        return FrozenElements.detach(element);
    }

    public final ReadableState<Boolean> isEmpty() {
        callback.check();
        return () -> !(peek() instanceof Cell cell && cell.hasVisible(now()));
    }

    @Override
    public final void clear() {
        if (content() != null) {
            callback.state.setContent(column.index, null);
        }
    }
}
