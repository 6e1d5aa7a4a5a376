package dev.penstock.aggregate;

import dev.penstock.jit.Template;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * Keeps the {@code n} greatest items in a binary heap with the least of them first. The heap is a plain list, so that a
 * checkpoint need not store the comparator.
 */
record Top<T>(String name, int n, Comparator<? super T> order) implements Aggregate<T, List<T>, List<T>>, Template {
    @Override
    public List<T> create() {
        return new ArrayList<>();
    }

    @Override
    public List<T> accumulate(List<T> heap, T item) {
        if (heap.size() < n) {
            append(heap, item);
        } else if (order.compare(item, heap.get(0)) > 0) {
            replaceLeast(heap, item);
        }
        return heap;
    }

    @Override
    public List<T> combine(List<T> heap, List<T> later) {
        List<T> combined = heap;
        for (T item : later) {
            combined = accumulate(combined, item);
        }
        return combined;
    }

    @Override
    public List<T> finish(List<T> heap) {
        List<T> sorted = new ArrayList<>(heap);
        sorted.sort(Collections.reverseOrder(order));
        return sorted;
    }

    /** Finds the item's place before it moves anything, so that a comparator that throws leaves the heap whole. */
    private void append(List<T> heap, T item) {
        int place = heap.size();
        while (place > 0 && order.compare(item, heap.get((place - 1) / 2)) < 0) {
            place = (place - 1) / 2;
        }
        heap.add(item);
        for (int i = heap.size() - 1; i > place; i = (i - 1) / 2) {
            Collections.swap(heap, i, (i - 1) / 2);
        }
    }

    private void replaceLeast(List<T> heap, T item) {
        heap.set(0, item);
        for (int i = 0, child = 1; child < heap.size(); i = child, child = 2 * i + 1) {
            if (child + 1 < heap.size() && order.compare(heap.get(child + 1), heap.get(child)) < 0) {
                child++;
            }
            if (order.compare(heap.get(child), item) >= 0) {
                return;
            }
            Collections.swap(heap, i, child);
        }
    }
}
