package dev.penstock.cluster.store;

import com.hazelcast.collection.IList;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.NoSuchElementException;

/** A distributed list as the engine's users see it. An iterator or a stream reads a copy, fetched in one call. */
final class ClusterList<T> extends AbstractList<T> {
    final Stores stores;
    private final IList<Object> list;

    ClusterList(Stores stores, IList<Object> list) {
        this.stores = stores;
        this.list = list;
    }

    @Override
    public int size() {
        return list.size();
    }

    @Override
    public T get(int index) {
        return stores.unbox(list.get(index));
    }

    @Override
    public T set(int index, T item) {
        return stores.unbox(list.set(index, stores.box(item)));
    }

    @Override
    public boolean add(T item) {
        return list.add(stores.box(item));
    }

    @Override
    public void add(int index, T item) {
        list.add(index, stores.box(item));
    }

    @Override
    public boolean addAll(Collection<? extends T> items) {
        return list.addAll(items.stream().map(stores::box).toList());
    }

    @Override
    public T remove(int index) {
        return stores.unbox(list.remove(index));
    }

    @Override
    public void clear() {
        list.clear();
    }

    @Override
    public Object[] toArray() {
        return Arrays.stream(list.toArray()).map(stores::unbox).toArray();
    }

    @Override
    public Iterator<T> iterator() {
        Object[] copy = list.toArray();
        return new Iterator<>() {
            private int next;
            private int removed;

            @Override
            public boolean hasNext() {
                return next < copy.length;
            }

            @Override
            public T next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                return stores.unbox(copy[next++]);
            }

            @Override
            public void remove() {
                list.remove(next - ++removed);
            }
        };
    }
}
