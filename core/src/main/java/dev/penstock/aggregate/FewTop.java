package dev.penstock.aggregate;

import dev.penstock.jit.Template;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** As {@link Top}, for an {@code n} so small that keeping the items in order is cheaper than sorting each result. */
record FewTop<T>(String name, int n, Comparator<? super T> order) implements Aggregate<T, List<T>, List<T>>, Template {
    static final int MAX_N = 128;

    @Override
    public List<T> create() {
        return new ArrayList<>();
    }

    @Override
    public List<T> accumulate(List<T> top, T item) {
        if (top.size() == n && order.compare(item, top.get(n - 1)) <= 0) {
            return top;
        }
        int place = 0;
        for (int end = top.size(); place < end; ) {
            int middle = (place + end) >>> 1;
            if (order.compare(item, top.get(middle)) > 0) {
                end = middle;
            } else {
                place = middle + 1;
            }
        }
        top.add(place, item);
        if (top.size() > n) {
            top.remove(n);
        }
        return top;
    }

    @Override
    public List<T> combine(List<T> top, List<T> later) {
        List<T> combined = top;
        for (T item : later) {
            combined = accumulate(combined, item);
        }
        return combined;
    }

    @Override
    public List<T> finish(List<T> top) {
        return new ArrayList<>(top);
    }
}
