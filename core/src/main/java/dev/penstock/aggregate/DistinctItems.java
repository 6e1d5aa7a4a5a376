package dev.penstock.aggregate;

import dev.penstock.codec.StoredName;
import dev.penstock.codec.key.HoldsKeys;
import dev.penstock.codec.key.KeyTypes;
import dev.penstock.codec.key.Keys;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A set of items that compare as keys do. Longs and integers, the usual ids, take no objects. */
@StoredName("aggregate.DistinctItems")
final class DistinctItems implements HoldsKeys {
    private @Nullable LongSet longs;
    private @Nullable LongSet largeLongs;
    private @Nullable LongSet integers;
    private @Nullable Set<Keys.Wrapped<Object>> others;

    /** Whether all items are from a checkpoint, so that the next new one must be checked against their types. */
    private transient boolean restored;

    @Override
    public void markRestored() {
        restored = true;
    }

    void add(Object item) {
        if (restored) {
            checkFirst(item);
        }
        if (item instanceof Long number) {
            addLong(number);
        } else if (item instanceof Integer number) {
            integers().add(number);
        } else {
            others().add(Keys.wrap(item));
        }
    }

    void addLong(long number) {
        if (restored) {
            checkFirst(number);
        }
        (LongSet.canPack(number) ? longs() : largeLongs()).add(number);
    }

    private void checkFirst(Object item) {
        types().check(item);
        restored = false;
    }

    private KeyTypes types() {
        KeyTypes types = new KeyTypes();
        forEach(types::add);
        return types;
    }

    void addAll(DistinctItems later) {
        if (restored != later.restored && later.size() > 0) {
            KeyTypes saved = (restored ? this : later).types();
            (restored ? later : this).forEach(saved::check);
            restored = size() == 0 && later.restored;
        }
        if (later.largeLongs != null) {
            largeLongs().addAll(later.largeLongs);
        }
        if (later.longs != null) {
            longs().addAll(later.longs);
        }
        if (later.integers != null) {
            integers().addAll(later.integers);
        }
        if (later.others != null) {
            others().addAll(later.others);
        }
    }

    long size() {
        return (longs == null ? 0L : longs.size())
                + (largeLongs == null ? 0L : largeLongs.size())
                + (integers == null ? 0L : integers.size())
                + (others == null ? 0L : others.size());
    }

    Set<Object> toSet() {
        Set<Object> items = new LinkedHashSet<>();
        forEach(items::add);
        return items;
    }

    private void forEach(Consumer<Object> action) {
        if (longs != null) {
            longs.forEach(action::accept);
        }
        if (largeLongs != null) {
            largeLongs.forEach(action::accept);
        }
        if (integers != null) {
            integers.forEach(number -> action.accept((int) number));
        }
        if (others != null) {
            others.forEach(wrapped -> action.accept(wrapped.key()));
        }
    }

    private LongSet longs() {
        if (longs == null) {
            longs = new LongSet(true);
        }
        return longs;
    }

    private LongSet largeLongs() {
        if (largeLongs == null) {
            largeLongs = new LongSet(false);
        }
        return largeLongs;
    }

    private LongSet integers() {
        if (integers == null) {
            integers = new LongSet(true);
        }
        return integers;
    }

    private Set<Keys.Wrapped<Object>> others() {
        if (others == null) {
            others = new HashSet<>();
        }
        return others;
    }
}
