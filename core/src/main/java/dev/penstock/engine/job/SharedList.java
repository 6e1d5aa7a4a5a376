package dev.penstock.engine.job;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.RandomAccess;

/** A thread-safe list whose iterators go by index, so that it can be read while a job appends to it. */
final class SharedList<T> extends AbstractList<T> implements RandomAccess {
    private final List<T> items = new ArrayList<>();

    @Override
    public synchronized int size() {
        return items.size();
    }

    @Override
    public synchronized T get(int index) {
        return items.get(index);
    }

    @Override
    public synchronized T set(int index, T item) {
        return items.set(index, item);
    }

    @Override
    public synchronized boolean add(T item) {
        return items.add(item);
    }

    @Override
    public synchronized void add(int index, T item) {
        items.add(index, item);
    }

    @Override
    public synchronized boolean addAll(Collection<? extends T> added) {
        return items.addAll(added);
    }

    @Override
    public synchronized T remove(int index) {
        return items.remove(index);
    }

    @Override
    public synchronized void clear() {
        items.clear();
    }

    @Override
    public synchronized Object[] toArray() {
        return items.toArray();
    }
}
