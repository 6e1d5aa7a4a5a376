package dev.penstock.simulation;

import dev.penstock.io.ConnectorContext;
import dev.penstock.io.Sink;
import dev.penstock.io.Sinks;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A store outside the job that takes numbered transactions, each once, and outlives any crash. */
public final class Ledger<T> {
    private final Map<String, List<T>> committed = new LinkedHashMap<>();
    private final World world;

    private record Transaction<T>(String id, List<T> items) {}

    private final class Writer {
        final List<T> items = new ArrayList<>();
        final String id;
        int transactions;

        Writer(ConnectorContext context) {
            id = context.runId() + "/" + context.execution() + "/" + context.index() + "/";
        }

        Transaction<T> prepare() {
            Transaction<T> prepared =
                    items.isEmpty() ? null : new Transaction<>(id + transactions++, List.copyOf(items));
            items.clear();
            return prepared;
        }
    }

    /** Creates an empty store that never fails. */
    public Ledger() {
        this(new World());
    }

    Ledger(World world) {
        this.world = world;
    }

    /** The exactly-once sink that writes here. */
    public Sink<T> sink() {
        return Sinks.<Writer>builder("ledger", context -> new Writer(context))
                .<Transaction<T>>transactional(Writer::prepare, (writer, transaction) -> commit(transaction))
                .build((writer, item) -> writer.items.add(item));
    }

    private synchronized void commit(Transaction<T> transaction) throws IOException {
        world.mayFail();
        committed.putIfAbsent(transaction.id, transaction.items);
        world.mayFail();
    }

    /** What has been committed, in that order. */
    public synchronized List<T> items() {
        return committed.values().stream().flatMap(List::stream).toList();
    }
}
