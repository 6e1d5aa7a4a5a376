package dev.penstock.engine.operator;

import static java.util.Objects.requireNonNull;

import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import dev.penstock.io.ConnectorContext;
import dev.penstock.io.SinkWriter;
import dev.penstock.io.TransactionalWriter;
import dev.penstock.plan.StateReader;
import dev.penstock.plan.StateWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The output that a writer has prepared and not yet committed. It stays in every checkpoint until its commit has returned.
 * One checkpoint is in flight at a time, so whatever is pending when one turns durable is covered by it. With a writer that
 * is not transactional this does nothing.
 */
final class Transactions {
    private static final String PENDING = "pending";

    private final @Nullable TransactionalWriter<Object> writer;
    private final boolean recovers;
    private final List<Object> pending = new ArrayList<>();

    Transactions(SinkWriter<Object> writer, ConnectorContext context) {
        this.writer = writer instanceof TransactionalWriter<Object> transactional ? transactional : null;
        this.recovers = context.index() == 0;
    }

    void recover() throws Exception {
        if (writer != null && recovers) {
            writer.recover(List.copyOf(pending));
            pending.clear();
        }
    }

    void prepare(boolean ended, boolean stopping) throws Exception {
        Object prepared = writer == null ? null : writer.prepare(ended, stopping);
        if (prepared != null) {
            pending.add(prepared);
        }
    }

    void commit() throws Exception {
        for (Object prepared : pending) {
            requireNonNull(writer).commit(prepared);
        }
        pending.clear();
    }

    void snapshot(StateWriter out) {
        if (!pending.isEmpty()) {
            Encoder encoder = out.unkeyed(PENDING);
            pending.forEach(encoder::writeObject);
        }
    }

    void restore(StateReader in) throws Exception {
        for (Decoder decoder : recovers ? in.unkeyed(PENDING) : List.<Decoder>of()) {
            while (decoder.hasMore()) {
                pending.add(decoder.read(Object.class));
            }
        }
    }
}
