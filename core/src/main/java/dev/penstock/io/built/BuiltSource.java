package dev.penstock.io.built;

import dev.penstock.function.BiConsumerFn;
import dev.penstock.io.Connector;
import dev.penstock.io.ConnectorContext;
import dev.penstock.io.Guarantee;
import dev.penstock.io.Source;
import dev.penstock.io.SourceBuffer;
import dev.penstock.io.SourceBuilder;
import dev.penstock.io.Split;
import dev.penstock.io.SplitReader;
import dev.penstock.io.StreamSource;
import java.util.ArrayList;
import java.util.List;

/** A source that a {@link SourceBuilder} made. */
public abstract class BuiltSource<S, T> implements Connector {
    private final SourceHooks<S> hooks;
    private final BiConsumerFn<? super S, SourceBuffer<T>> fill;
    private final boolean timestamped;

    private BuiltSource(SourceHooks<S> hooks, BiConsumerFn<? super S, SourceBuffer<T>> fill, boolean timestamped) {
        this.hooks = hooks;
        this.fill = fill;
        this.timestamped = timestamped;
    }

    @Override
    public String name() {
        return hooks.name();
    }

    @Override
    public boolean mayBlock() {
        return hooks.mayBlock();
    }

    @Override
    public int maxParallelism() {
        return hooks.splits();
    }

    @Override
    public Guarantee guarantee() {
        return hooks.replay() == null ? Guarantee.AT_MOST_ONCE : Guarantee.EXACTLY_ONCE;
    }

    public boolean hasNativeTimestamps() {
        return timestamped;
    }

    public List<Split> splits(ConnectorContext context) {
        List<Split> splits = new ArrayList<>();
        for (int i = 0; i < hooks.splits(); i++) {
            splits.add(new Split(Integer.toString(i), new CustomPosition(hooks.splits(), null, /* finished= */ false)));
        }
        return splits;
    }

    public List<Split> resume(List<Split> saved, ConnectorContext context) {
        for (Split split : saved) {
            int splits = ((CustomPosition) split.position()).splits();
            if (splits != hooks.splits()) {
                throw new IllegalStateException("The checkpoint holds " + splits + " splits of " + name()
                        + ", which now has " + hooks.splits()
                        + ". Keep the number, or drop the positions with JobConfig.discardState().");
            }
        }
        return saved;
    }

    public SplitReader<T> open(Split split, ConnectorContext context) throws Exception {
        S state = hooks.create().apply(context, Integer.valueOf(split.id()));
        BuiltReader<S, T> reader = new BuiltReader<>(hooks, fill, timestamped, state);
        try {
            reader.restore((CustomPosition) split.position());
        } catch (Exception e) {
            reader.close();
            throw e;
        }
        return reader;
    }

    public static final class Bounded<S, T> extends BuiltSource<S, T> implements Source<T> {
        public Bounded(SourceHooks<S> hooks, BiConsumerFn<? super S, SourceBuffer<T>> fill) {
            super(hooks, fill, /* timestamped= */ false);
        }

        @Override
        public boolean canReopen() {
            return guarantee() == Guarantee.EXACTLY_ONCE;
        }
    }

    public static final class Endless<S, T> extends BuiltSource<S, T> implements StreamSource<T> {
        public Endless(SourceHooks<S> hooks, BiConsumerFn<? super S, SourceBuffer<T>> fill, boolean timestamped) {
            super(hooks, fill, timestamped);
        }
    }
}
