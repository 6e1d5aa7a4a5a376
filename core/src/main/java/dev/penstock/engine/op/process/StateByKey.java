package dev.penstock.engine.op.process;

import static java.util.Objects.requireNonNull;

import dev.penstock.engine.store.Deadline;
import dev.penstock.engine.store.KeyedStore;
import dev.penstock.operator.Batch;
import dev.penstock.operator.Flow;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Stateful;
import org.jspecify.annotations.Nullable;

/** Template: a state for each key. Only keys with state or timers have a row. */
final class StateByKey implements StateLayout {
    private final Calls calls;
    private final Scope scope;
    private final Flow flow;
    private final KeyedStore store;
    private int dueSlot;

    StateByKey(Calls calls, Scope scope, OperatorContext context) {
        this.calls = calls;
        this.scope = scope;
        this.flow = context.flow();
        this.store = new KeyedStore(new StateRows(scope.columns));
    }

    @Override
    public void consume(Batch batch) {
        store.admit(batch);
        while (batch.hasNext() && !scope.hasOverdueTimer && flow.take()) {
            int index = batch.position++;
            int slot = store.find(scope.key.set(batch, index), index);
            KeyState state = slot >= 0 ? stateIn(slot) : new KeyState();
            calls.process(state, batch.items[index], batch.timestamp(index));
            if (scope.changed && slot >= 0) {
                update(slot, state, scope.hasNewDeadline);
            } else if (scope.changed && !state.isEmpty()) {
                slot = store.slot(scope.key);
                store.setValue(slot, state);
                store.update(slot);
            }
        }
    }

    private KeyState stateIn(int slot) {
        return (KeyState) requireNonNull(store.value(slot));
    }

    private void update(int slot, KeyState state, boolean mayBeDueSooner) {
        if (state.isEmpty()) {
            store.remove(slot);
        } else if (mayBeDueSooner) {
            store.update(slot);
        } else {
            store.updateNoSooner(slot);
        }
    }

    @Override
    public @Nullable KeyState nextDue(Deadline deadline, long limitMillis) {
        dueSlot = store.nextDue(deadline, limitMillis);
        if (dueSlot < 0) {
            return null;
        }
        scope.key.set(store, dueSlot);
        return stateIn(dueSlot);
    }

    @Override
    public void updateDue() {
        update(dueSlot, stateIn(dueSlot), true);
    }

    @Override
    public long earliestMillis(Deadline deadline) {
        return store.earliestMillis(deadline);
    }

    @Override
    public boolean isEmpty() {
        return store.size() == 0;
    }

    @Override
    public Stateful saved() {
        return store.savedAs(StateRows.TABLE);
    }
}
