package dev.penstock.tset;

import static java.util.Objects.requireNonNull;

import dev.penstock.aggregate.Aggregate;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.function.BiFn;
import dev.penstock.window.Window;
import dev.penstock.window.WindowResult;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Values in windows, by key or, with a null key, all together. A window without values gives no result. */
public final class WindowedTSet<K extends @Nullable Object, V> {
    private final Windowing<K, V> windowing;

    private interface Windowing<K extends @Nullable Object, V> {
        <R> Definition<WindowResult<K, R>> aggregate(Aggregate<? super V, ?, R> aggregate);
    }

    private WindowedTSet(Definition<?> set, Window window, Windowing<K, V> windowing) {
        this.windowing = windowing;
        set.environment.needsIngestionTime |= !set.hasEventTime && !(requireNonNull(window) instanceof Window.Count);
    }

    static <V> WindowedTSet<@Nullable Void, V> ofAll(Definition<V> set, Window window) {
        return new WindowedTSet<>(set, window, new Windowing<@Nullable Void, V>() {
            @Override
            public <R> Definition<WindowResult<@Nullable Void, R>> aggregate(Aggregate<? super V, ?, R> aggregate) {
                return set.exchange("window", 1, stage -> stage.window(window).aggregate(aggregate));
            }
        });
    }

    static <K, V> WindowedTSet<K, V> byKey(Definition<Tuple<K, V>> set, Window window) {
        return new WindowedTSet<>(set, window, new Windowing<K, V>() {
            @Override
            public <R> Definition<WindowResult<K, R>> aggregate(Aggregate<? super V, ?, R> aggregate) {
                return set.exchange(
                        "keyedWindow",
                        set.parallelism,
                        stage -> stage.groupingKey(Tuple::key).window(window).aggregate(Values.<V, R>of(aggregate)));
            }
        });
    }

    /** Reduces each window's values. The function must be associative and commutative. */
    public TSet<WindowResult<K, V>> reduce(BiFn<? super V, ? super V, ? extends V> reducer) {
        return aggregate(Aggregates.<V>reducing(reducer));
    }

    /** Lists each window's values. */
    public TSet<WindowResult<K, List<V>>> gather() {
        return aggregate(Aggregates.<V>toList());
    }

    /** Aggregates each window's values. */
    public <R> TSet<WindowResult<K, R>> aggregate(Aggregate<? super V, ?, R> aggregate) {
        return new TSet<>(windowing.aggregate(requireNonNull(aggregate)));
    }
}
