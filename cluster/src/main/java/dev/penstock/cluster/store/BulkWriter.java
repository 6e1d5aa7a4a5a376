package dev.penstock.cluster.store;

import dev.penstock.function.ConsumerFn;
import dev.penstock.io.SinkWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Gathers items and stores them many at a time, since each call crosses the network. */
final class BulkWriter<T> implements SinkWriter<T> {
    private static final int MAX_ITEMS = 8192;

    private final StoreAccess access;
    private final ConsumerFn<T> check;
    private final Consumer<List<T>> store;
    private final List<T> items = new ArrayList<>();

    BulkWriter(StoreAccess access, ConsumerFn<T> check, Consumer<List<T>> store) {
        this.access = access;
        this.check = check;
        this.store = store;
    }

    @Override
    public void write(T item) throws Exception {
        check.accept(item);
        items.add(item);
        if (items.size() == MAX_ITEMS) {
            flush();
        }
    }

    @Override
    public void flush() {
        if (!items.isEmpty()) {
            store.accept(items);
            items.clear();
        }
    }

    @Override
    public void close() {
        access.close();
    }
}
