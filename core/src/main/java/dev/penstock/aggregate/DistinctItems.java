package dev.penstock.aggregate;

import dev.penstock.codec.Keys;
import dev.penstock.codec.StoredName;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A set of items that compare as keys do. Longs and integers, the usual ids, take no objects. */
@StoredName("aggregate.DistinctItems")
final class DistinctItems {
    private @Nullable LongSet longs;
    private @Nullable LongSet largeLongs;
    private @Nullable LongSet integers;
    private @Nullable Set<Keys.Wrapped<Object>> others;

    void add(Object item) {
        if (item instanceof Long number) {
            addLong(number);
        } else if (item instanceof Integer number) {
            integers().add(number);
        } else {
            others().add(Keys.wrap(item));
        }
    }

    void addLong(long number) {
        (LongSet.canPack(number) ? longs() : largeLongs()).add(number);
    }

    void addAll(DistinctItems later) {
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
        if (longs != null) {
            longs.forEach(items::add);
        }
        if (largeLongs != null) {
            largeLongs.forEach(items::add);
        }
        if (integers != null) {
            integers.forEach(number -> items.add((int) number));
        }
        if (others != null) {
            others.forEach(wrapped -> items.add(wrapped.key()));
        }
        return items;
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
