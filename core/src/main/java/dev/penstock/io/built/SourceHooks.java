package dev.penstock.io.built;

import static java.util.Objects.requireNonNull;

import dev.penstock.function.BiConsumerFn;
import dev.penstock.function.BiFn;
import dev.penstock.function.ConsumerFn;
import dev.penstock.function.Fn;
import dev.penstock.io.ConnectorContext;
import dev.penstock.io.SourceBuilder;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** What a {@link SourceBuilder} has been told. */
public record SourceHooks<S>(
        String name,
        int splits,
        BiFn<ConnectorContext, Integer, ? extends S> create,
        @Nullable Replay<S, ?> replay,
        @Nullable ConsumerFn<? super S> close,
        boolean mayBlock)
        implements Serializable {

    public SourceHooks<S> withReplay(Replay<S, ?> newReplay) {
        return new SourceHooks<>(name, splits, create, newReplay, close, mayBlock);
    }

    public SourceHooks<S> withClose(ConsumerFn<? super S> newClose) {
        return new SourceHooks<>(name, splits, create, replay, newClose, mayBlock);
    }

    public SourceHooks<S> nonBlocking() {
        return new SourceHooks<>(name, splits, create, replay, close, /* mayBlock= */ false);
    }

    @SuppressWarnings("unchecked")
    public // A stored position is one that save returned.
    record Replay<S, P>(
            Fn<? super S, P> save,
            BiConsumerFn<? super S, ? super P> restore,
            @Nullable BiConsumerFn<? super S, ? super P> commit)
            implements Serializable {
        void restore(S state, Object position) throws Exception {
            restore.accept(state, (P) position);
        }

        void commit(S state, Object position) throws Exception {
            requireNonNull(commit).accept(state, (P) position);
        }
    }
}
