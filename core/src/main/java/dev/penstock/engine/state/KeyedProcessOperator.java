package dev.penstock.engine.state;

import static java.util.Objects.requireNonNull;

import dev.penstock.codec.Codec;
import dev.penstock.engine.table.Key;
import dev.penstock.plan.Batch;
import dev.penstock.plan.OperatorContext;
import dev.penstock.plan.step.ProcessStep;
import dev.penstock.state.KeyedProcessor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Template: calls a processor with the state of each item's key. Only keys with state or timers are in the table. */
final class KeyedProcessOperator extends ProcessOperator {
    private final Key key = new Key();
    private final Prefetcher prefetcher = new Prefetcher();

    KeyedProcessOperator(
            KeyedProcessor<@Nullable Object, Object, Object> processor, ProcessStep step, OperatorContext context) {
        super(processor, step, context);
    }

    @Override
    public void consume(int ordinal, Batch batch) {
        prefetcher.prefetch(table, batch);
        while (batch.hasNext() && flow.take()) {
            process(batch, batch.position++);
            if (store.hasOverdueTimer) {
                resume();
            }
        }
    }

    private void process(Batch batch, int index) {
        int slot = table.find(key.set(batch, index));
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
            context.failed(batch.items[index], batch.timestamp(index), e);
        }
        callback.returned = true;
        if (callback.changed) {
            update(slot, state);
        }
    }

    @Override
    boolean advanceEventTime(long limitMillis) {
        Alarm<Timers> first = store.eventTimers.due(limitMillis);
        if (first == null) {
            return false;
        }
        prefetcher.prefetch(table, first);
        return super.advanceEventTime(limitMillis);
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
        } else if (slot >= 0) {
            table.markChanged(slot);
        } else {
            table.setValue(table.slot(state), state);
        }
    }

    @Override
    Iterable<KeyState> statesIn(int slot) {
        return List.of((KeyState) requireNonNull(table.value(slot)));
    }

    @Override
    Codec<Object> rowCodec() {
        return new RowCodecs.OfKey(store);
    }
}
