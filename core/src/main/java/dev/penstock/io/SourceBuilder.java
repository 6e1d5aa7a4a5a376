package dev.penstock.io;

import static java.util.Objects.requireNonNull;

import dev.penstock.function.BiConsumerFn;
import dev.penstock.function.ConsumerFn;
import dev.penstock.function.Fn;
import dev.penstock.io.built.BuiltSource;
import dev.penstock.io.built.SourceHooks;

/**
 * Builds a source from a few functions around a state {@code S}, such as a connection, that each split has for itself.
 * One task calls a split's functions, never two at once. A builder is immutable: each option returns a new one.
 *
 * <p>The {@code fill} function adds a small batch of items, or none if there are none now. It should not wait long,
 * since the task takes no checkpoint meanwhile. An exception from it fails the job.
 */
public final class SourceBuilder<S> {
    private final SourceHooks<S> hooks;

    SourceBuilder(SourceHooks<S> hooks) {
        this.hooks = hooks;
    }

    /**
     * Makes the source replayable. At each checkpoint {@code save} gives an immutable position after all items added so
     * far. After a restore, {@code restore} moves a new state to it before the first fill.
     */
    public <P> SourceBuilder<S> replay(Fn<? super S, P> save, BiConsumerFn<? super S, ? super P> restore) {
        return new SourceBuilder<>(hooks.withReplay(new SourceHooks.Replay<S, P>(save, restore, null)));
    }

    /** As {@link #replay(Fn, BiConsumerFn)}; {@code commit} learns of each position whose checkpoint is durable. */
    public <P> SourceBuilder<S> replay(
            Fn<? super S, P> save,
            BiConsumerFn<? super S, ? super P> restore,
            BiConsumerFn<? super S, ? super P> commit) {
        return new SourceBuilder<>(hooks.withReplay(new SourceHooks.Replay<S, P>(save, restore, commit)));
    }

    /** Releases a state, once, however the job ends. */
    public SourceBuilder<S> onClose(ConsumerFn<? super S> close) {
        return new SourceBuilder<>(hooks.withClose(requireNonNull(close, "close")));
    }

    /** Promises that no function ever waits, so that the source can share threads with the steps after it. */
    public SourceBuilder<S> nonBlocking() {
        return new SourceBuilder<>(hooks.nonBlocking());
    }

    /** Builds a source that ends when each split has called {@link SourceBuffer#finish}. */
    public <T> Source<T> bounded(BiConsumerFn<? super S, SourceBuffer<T>> fill) {
        return new BuiltSource.Bounded<>(hooks, requireNonNull(fill, "fill"));
    }

    /** Builds a source that may go on for ever. */
    public <T> StreamSource<T> endless(BiConsumerFn<? super S, SourceBuffer<T>> fill) {
        return new BuiltSource.Endless<>(hooks, requireNonNull(fill, "fill"), /* timestamped= */ false);
    }

    /** Builds a source that may go on for ever, and that adds each item with its native timestamp. */
    public <T> StreamSource<T> endlessWithTimestamps(BiConsumerFn<? super S, SourceBuffer<T>> fill) {
        return new BuiltSource.Endless<>(hooks, requireNonNull(fill, "fill"), /* timestamped= */ true);
    }
}
