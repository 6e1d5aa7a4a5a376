package dev.penstock.io.built;

import dev.penstock.function.BiConsumerFn;
import dev.penstock.io.ConnectorContext;
import dev.penstock.io.Guarantee;
import dev.penstock.io.Sink;
import dev.penstock.io.SinkBuilder;
import dev.penstock.io.SinkWriter;
import dev.penstock.io.TransactionalWriter;
import dev.penstock.jit.ClassCopies;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A sink that a {@link SinkBuilder} made. */
public record BuiltSink<S, T>(SinkHooks<S> hooks, BiConsumerFn<? super S, ? super T> write) implements Sink<T> {
    @Override
    public String name() {
        return hooks.name();
    }

    @Override
    public boolean mayBlock() {
        return hooks.mayBlock();
    }

    @Override
    public Guarantee guarantee() {
        return hooks.transactions() == null ? Guarantee.AT_LEAST_ONCE : Guarantee.EXACTLY_ONCE;
    }

    @Override
    @SuppressWarnings("unchecked") // A class literal cannot carry the item type.
    public SinkWriter<T> open(ConnectorContext context) throws Exception {
        S state = hooks.create().apply(context);
        SinkWriter<T> writer = ClassCopies.instantiate(SinkWriter.class, BuiltWriter.class, write, hooks, state);
        return hooks.transactions() == null ? writer : new Transactional<>(writer, hooks.transactions(), state);
    }

    private record Transactional<S, T>(SinkWriter<T> writer, SinkHooks.Transactions<S, ?> hooks, S state)
            implements TransactionalWriter<T> {
        @Override
        public void write(T item) throws Exception {
            writer.write(item);
        }

        @Override
        public void flush() throws Exception {
            writer.flush();
        }

        @Override
        public @Nullable Object prepare(boolean ended, boolean stopping) throws Exception {
            return hooks.prepare().apply(state);
        }

        @Override
        public void commit(Object prepared) throws Exception {
            hooks.commit(state, prepared);
        }

        @Override
        public void recover(List<Object> prepared) throws Exception {
            TransactionalWriter.super.recover(prepared);
            hooks.discard().accept(state);
        }

        @Override
        public void close() throws Exception {
            writer.close();
        }
    }
}
