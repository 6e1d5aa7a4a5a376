package dev.penstock.io;

import static java.util.Objects.requireNonNull;

import dev.penstock.function.BiConsumerFn;
import dev.penstock.function.ConsumerFn;
import dev.penstock.function.Fn;
import dev.penstock.io.built.BuiltSink;
import dev.penstock.io.built.SinkHooks;
import org.jspecify.annotations.Nullable;

/**
 * Builds a sink from a few functions around a state {@code S}, such as a connection, that each task has for itself.
 * One task calls a state's functions, never two at once. A builder is immutable: each option returns a new one.
 */
public final class SinkBuilder<S> {
    private final SinkHooks<S> hooks;

    SinkBuilder(SinkHooks<S> hooks) {
        this.hooks = hooks;
    }

    /** Passes buffered items on: when input pauses, before each checkpoint and at the end of input. */
    public SinkBuilder<S> onFlush(ConsumerFn<? super S> flush) {
        return new SinkBuilder<>(hooks.withFlush(requireNonNull(flush, "flush")));
    }

    /** Releases a state, once, however the job ends. */
    public SinkBuilder<S> onClose(ConsumerFn<? super S> close) {
        return new SinkBuilder<>(hooks.withClose(requireNonNull(close, "close")));
    }

    /** Promises that no function ever waits, so that the sink can share threads with the steps before it. */
    public SinkBuilder<S> nonBlocking() {
        return new SinkBuilder<>(hooks.nonBlocking());
    }

    /**
     * Makes the sink exactly-once. At each checkpoint {@code prepare} makes the output since the last one durable but not
     * visible, and returns an immutable value that stands for it, or null if there is none. Once the checkpoint is
     * durable, {@code commit} makes that output visible. After a crash it is called again, on another state, so it must
     * do nothing for output that is visible already.
     */
    public <P> SinkBuilder<S> transactional(
            Fn<? super S, @Nullable P> prepare, BiConsumerFn<? super S, ? super P> commit) {
        return transactional(prepare, commit, state -> {});
    }

    /**
     * As {@link #transactional(Fn, BiConsumerFn)}; {@code discard} runs on one task after the commits of a restore, to drop
     * what else {@linkplain ConnectorContext#execution earlier executions} left. Other tasks may be writing meanwhile.
     */
    public <P> SinkBuilder<S> transactional(
            Fn<? super S, @Nullable P> prepare,
            BiConsumerFn<? super S, ? super P> commit,
            ConsumerFn<? super S> discard) {
        return new SinkBuilder<>(hooks.withTransactions(new SinkHooks.Transactions<S, P>(prepare, commit, discard)));
    }

    /**
     * Builds the sink. An unchecked exception from {@code write} makes the item a bad record, as does a {@link
     * BadRecordException}. Any other checked one is taken for a fault of the destination, and fails the job.
     */
    public <T> Sink<T> build(BiConsumerFn<? super S, ? super T> write) {
        return new BuiltSink<>(hooks, requireNonNull(write, "write"));
    }
}
