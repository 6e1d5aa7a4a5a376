package dev.penstock.engine.op.process;

import dev.penstock.state.StateSpec;
import org.jspecify.annotations.Nullable;

/** What a set and a map share. A set is a map whose values are null. */
abstract class IndexedHandle extends Handle {
    IndexedHandle(Callback callback, StateSpec<?> spec) {
        super(callback, spec);
    }

    /** The visible entry of a key, or -1. */
    final int find(Object key) {
        column.checkType(key);
        Entries entries = (Entries) peek();
        int at = entries == null ? -1 : entries.find(Entries.wordOf(key), key);
        return entries != null && entries.isVisible(at, now()) ? at : -1;
    }

    /** Writes an entry, unless there is a visible one that is to be kept. Returns that one, or -1. */
    final int write(Object key, @Nullable Object value, boolean keeps) {
        Object accepted = accept(key);
        column.checkType(accepted);
        long word = Entries.wordOf(accepted);
        Entries entries = (Entries) peek();
        int at = entries == null ? -1 : entries.find(word, accepted);
        if (keeps && entries != null && entries.isVisible(at, now())) {
            return at;
        }
        ((Entries) cell()).put(at, word, accepted, value, expiry(), reached());
        return -1;
    }

    public final void remove(Object key) {
        Object accepted = accept(key);
        column.checkType(accepted);
        Entries entries = (Entries) peek();
        int at = entries == null ? -1 : entries.find(Entries.wordOf(accepted), accepted);
        if (entries != null && at >= 0) {
            ((Entries) cell()).remove(at, reached());
            if (entries.size() == 0) {
                clear();
            }
        }
    }
}
