package dev.penstock.io.built;

import dev.penstock.function.BiConsumerFn;
import dev.penstock.function.ConsumerFn;
import dev.penstock.function.Fn;
import dev.penstock.io.ConnectorContext;
import dev.penstock.io.SinkBuilder;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** What a {@link SinkBuilder} has been told. */
public record SinkHooks<S>(
        String name,
        Fn<ConnectorContext, ? extends S> create,
        @Nullable ConsumerFn<? super S> flush,
        @Nullable ConsumerFn<? super S> close,
        @Nullable Transactions<S, ?> transactions,
        boolean mayBlock)
        implements Serializable {

    public SinkHooks<S> withFlush(ConsumerFn<? super S> newFlush) {
        return new SinkHooks<>(name, create, newFlush, close, transactions, mayBlock);
    }

    public SinkHooks<S> withClose(ConsumerFn<? super S> newClose) {
        return new SinkHooks<>(name, create, flush, newClose, transactions, mayBlock);
    }

    public SinkHooks<S> withTransactions(Transactions<S, ?> newTransactions) {
        return new SinkHooks<>(name, create, flush, close, newTransactions, mayBlock);
    }

    public SinkHooks<S> nonBlocking() {
        return new SinkHooks<>(name, create, flush, close, transactions, /* mayBlock= */ false);
    }

    public record Transactions<S, P>(
            Fn<? super S, @Nullable P> prepare,
            BiConsumerFn<? super S, ? super P> commit,
            ConsumerFn<? super S> discard)
            implements Serializable {
        @SuppressWarnings("unchecked") // A stored value is one that prepare returned.
        void commit(S state, Object prepared) throws Exception {
            commit.accept(state, (P) prepared);
        }
    }
}
