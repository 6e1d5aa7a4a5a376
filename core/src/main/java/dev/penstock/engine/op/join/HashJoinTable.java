package dev.penstock.engine.op.join;

import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import dev.penstock.engine.store.KeyedStore;
import dev.penstock.engine.store.RowFormat;
import dev.penstock.engine.table.Key;
import dev.penstock.engine.table.Ungrouped;
import dev.penstock.operator.StateReader;
import dev.penstock.operator.StateWriter;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * The rows of a hash join, which the stage's tasks in one process share. The first of those tasks fills it, and the others
 * read it only once it is complete.
 */
final class HashJoinTable {

    /** Each key's row, or its {@link Several}. */
    final KeyedStore rows = new KeyedStore(new TableRows());

    private final CompletableFuture<Void> complete = new CompletableFuture<>();

    void add(Key key, Object row) {
        Several.add(rows, rows.slot(key), row);
    }

    void complete() {
        complete.complete(null);
    }

    boolean isComplete() {
        return complete.isDone();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Waking cannot fail.
    void whenComplete(Runnable wake) {
        complete.thenRun(wake);
    }

    /** Writes the rows that are new since the last snapshot, where every task can read them. */
    void snapshot(StateWriter out) throws Exception {
        rows.savedAs(HashJoinStep.SAVED_TABLE).snapshot(Ungrouped.writer(out, "", false));
    }

    void restore(StateReader in) throws Exception {
        rows.savedAs(HashJoinStep.SAVED_TABLE).restore(Ungrouped.reader(in, ""));
    }

    private record TableRows() implements RowFormat {
        @Override
        public void write(Object value, Encoder out) {
            out.writeBoolean(value instanceof Several);
            out.writeObject(value instanceof Several several ? several.items() : value);
        }

        @Override
        @SuppressWarnings("unchecked")
        public Object read(Decoder in) {
            return in.readBoolean() ? new Several(in.read(List.class)) : in.read(Object.class);
        }
    }
}
