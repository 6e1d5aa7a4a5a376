package dev.penstock.engine.state;

import static java.util.Objects.requireNonNull;

import dev.penstock.engine.table.Key;
import dev.penstock.engine.table.Lookahead;
import dev.penstock.plan.Batch;
import dev.penstock.plan.OperatorContext;
import dev.penstock.plan.step.ProcessStep;
import dev.penstock.state.KeyedProcessor;
import org.jspecify.annotations.Nullable;

/** Template: calls a processor with the state of each item's key. Only keys with state or timers are in the table. */
final class KeyedProcessOperator extends ProcessOperator {
    private final Key key = new Key();
    private final Lookahead lookahead = new Lookahead(table);

    KeyedProcessOperator(
            KeyedProcessor<@Nullable Object, Object, Object> processor, ProcessStep step, OperatorContext context) {
        super(processor, step, context);
    }

    @Override
    public void consume(int ordinal, Batch batch) {
        store.doubtedMillis = flow.doubt().fromMillis();
        touchStates(lookahead.prepare(batch));
        while (batch.hasNext() && flow.take()) {
            process(batch, batch.position++);
            if (store.hasOverdueTimer) {
                resume();
            }
        }
    }

    /** Walks from the rows to their first states a level at a time, so that the cache misses of each level overlap. */
    private void touchStates(int items) {
        long touched = 0;
        for (int i = 0; i < items; i++) {
            touched += firstStateOf(i) == this ? 1 : 0;
        }
        int cells = 0;
        for (int i = 0; i < items; i++) {
            cells += firstStateOf(i) instanceof Cell ? 1 : 0;
        }
        for (int i = 0; cells != 0 && i < items; i++) {
            touched += firstStateOf(i) instanceof Cell cell ? cell.touch() : 0;
        }
        lookahead.keep(touched);
    }

    private @Nullable Object firstStateOf(int index) {
        return lookahead.value(index) instanceof KeyState state ? state.content(0) : null;
    }

    private void process(Batch batch, int index) {
        int slot = lookahead.find(key.set(batch, index), index);
        KeyState state;
        if (slot >= 0) {
            state = (KeyState) requireNonNull(table.value(slot));
        } else {
            state = new KeyState();
            state.set(batch, index);
        }
        Callback callback = new Callback(store, state, batch.timestamp(index));
        try {
            processor.process(batch.items[index], callback);
        } catch (Throwable e) {
            context.failed(batch.items[index], e);
        }
        callback.returned = true;
        if (callback.changed) {
            update(slot, state);
        }
    }

    @Override
    void changed(KeyState state) {
        update(table.find(state), state);
    }

    private void update(int slot, KeyState state) {
        if (state.isEmpty()) {
            store.release(state);
            if (slot >= 0) {
                table.remove(slot);
            }
            return;
        }
        store.arm(state);
        if (slot >= 0) {
            table.markChanged(slot);
        } else {
            table.setValue(table.slot(state), state);
        }
    }
}
