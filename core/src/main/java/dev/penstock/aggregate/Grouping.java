package dev.penstock.aggregate;

import static java.util.Objects.requireNonNull;

import dev.penstock.codec.key.Keys;
import dev.penstock.function.Fn;
import dev.penstock.jit.Template;
import java.util.LinkedHashMap;
import java.util.Map;

/** Runs another aggregate for each key. Keys compare by content, as those of a keyed stage do. */
record Grouping<T, K, A, R>(Fn<? super T, ? extends K> key, Aggregate<? super T, A, R> downstream)
        implements Aggregate<T, Map<Keys.Wrapped<Object>, A>, Map<K, R>>, Template {
    @Override
    public String name() {
        return "groupingBy(" + downstream.name() + ")";
    }

    @Override
    public Map<Keys.Wrapped<Object>, A> create() {
        return new LinkedHashMap<>();
    }

    @Override
    public Map<Keys.Wrapped<Object>, A> accumulate(Map<Keys.Wrapped<Object>, A> groups, T item) throws Exception {
        Keys.Wrapped<Object> group =
                Keys.<Object>wrap(requireNonNull(key.apply(item), "The key function returned null"));
        A before = groups.get(group);
        A after = downstream.accumulate(before == null ? downstream.create() : before, item);
        if (after != before) {
            groups.put(group, after);
        }
        return groups;
    }

    @Override
    public Map<Keys.Wrapped<Object>, A> combine(Map<Keys.Wrapped<Object>, A> groups, Map<Keys.Wrapped<Object>, A> later)
            throws Exception {
        for (Map.Entry<Keys.Wrapped<Object>, A> group : later.entrySet()) {
            A before = groups.get(group.getKey());
            groups.put(
                    group.getKey(),
                    downstream.combine(before == null ? downstream.create() : before, group.getValue()));
        }
        return groups;
    }

    @Override
    @SuppressWarnings("unchecked")
    public Map<K, R> finish(Map<Keys.Wrapped<Object>, A> groups) throws Exception {
        Map<K, R> results = new LinkedHashMap<>();
        for (Map.Entry<Keys.Wrapped<Object>, A> group : groups.entrySet()) {
            R result = downstream.finish(group.getValue());
            if (result != null) {
                results.put((K) group.getKey().key(), result);
            }
        }
        return results;
    }

    @Override
    public Aggregate<T, ?, Map<K, R>> singleUse() {
        return new Grouping<>(key, downstream.singleUse());
    }
}
