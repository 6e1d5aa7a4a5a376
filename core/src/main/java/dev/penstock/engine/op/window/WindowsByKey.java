package dev.penstock.engine.op.window;

import static java.util.Objects.requireNonNull;

import dev.penstock.engine.store.KeyedStore;
import dev.penstock.engine.store.RowFormat;
import dev.penstock.engine.store.Span;
import dev.penstock.engine.store.Spans;
import dev.penstock.engine.table.Key;
import dev.penstock.engine.table.KeyedTable;
import dev.penstock.engine.table.TableSnapshots;
import dev.penstock.operator.Operator;
import dev.penstock.operator.StateReader;
import dev.penstock.operator.StateWriter;
import dev.penstock.operator.Stateful;

/**
 * Saves windows that have a store each as one table of {@link WindowRows}, with all windows of a key in one record. That is how
 * checkpoints of format 1 hold the state of every windowed {@code process}.
 */
public final class WindowsByKey implements Stateful {
    private final String table;
    private final Spans windows;
    private final WindowRows rows;
    private final Key key = new Key();

    /** The start of the first window at the last snapshot. Windows close in order, so while it is open no key has lost any. */
    private long firstSavedStart = Operator.NO_TIME;

    private long rowsSinceWhole;

    /** Creates the saved form of some windows, given the table's name and the format of the windows' rows. */
    public WindowsByKey(String table, Spans windows, RowFormat values) {
        this.table = table;
        this.windows = windows;
        this.rows = new WindowRows(values, false);
    }

    @Override
    public void snapshot(StateWriter out) throws Exception {
        KeyedTable byKey = new KeyedTable(0, true);
        int mostKeys = 0;
        boolean isWhole = true;
        for (Span window : windows) {
            TableSnapshots.takeChangedSlots(window.store()).stream()
                    .forEach(slot -> byKey.add(key.set(window.store(), slot)));
            mostKeys = Math.max(mostKeys, window.store().size());
            isWhole &= window.start() != firstSavedStart;
        }
        isWhole |= out.needsEverything() || rowsSinceWhole + byKey.size() >= mostKeys;
        rowsSinceWhole = isWhole ? 0 : rowsSinceWhole + byKey.size();
        Span first = windows.first();
        firstSavedStart = first == null ? Operator.NO_TIME : first.start();
        for (Span window : windows) {
            gather(window, byKey, isWhole);
        }
        TableSnapshots.writeRows(byKey, out.keyed(table, isWhole), rows);
    }

    private void gather(Span window, KeyedTable byKey, boolean allKeys) {
        KeyedStore store = window.store();
        for (int slot = store.next(0); slot >= 0; slot = store.next(slot + 1)) {
            int row = allKeys ? byKey.slot(key.set(store, slot)) : byKey.find(key.set(store, slot));
            if (row >= 0) {
                OpenWindow open = new OpenWindow(window.start(), window.end(), requireNonNull(store.value(slot)));
                byKey.setValue(row, rows.with(byKey.value(row), open));
            }
        }
    }

    @Override
    public void restore(StateReader in) throws Exception {
        KeyedTable byKey = new KeyedTable(0, true);
        TableSnapshots.read(byKey, table, in, rows);
        for (int row = byKey.next(0); row >= 0; row = byKey.next(row + 1)) {
            for (OpenWindow saved : WindowRows.windowsOf(byKey.value(row))) {
                Span window = windows.startingAt(saved.start);
                int slot = window.store().slot(key.set(byKey, row));
                window.store().setValue(slot, saved.value());
                windows.update(window, slot);
            }
        }
    }
}
