package dev.penstock.engine.op.process;

import static java.util.Objects.requireNonNull;

import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import dev.penstock.operator.FaultyJobException;
import dev.penstock.operator.StateReader;
import dev.penstock.operator.StateWriter;
import dev.penstock.operator.Stateful;
import dev.penstock.state.StateSpec;
import dev.penstock.state.StateSpec.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The states that a task has come across. Tasks meet them in different orders, so a checkpoint lists each task's own, and
 * each stored key says which task numbered its states.
 */
final class Columns implements Stateful {
    private static final String TABLE = "states";
    private static final int MAX_COLUMNS = 1000;
    private static final int SCANNED = 8;

    private final String stage;
    final int task;
    private final @Nullable String ttlRefusal;
    private final Map<String, Column> byName = new HashMap<>();
    private final Map<Integer, List<Column>> byFormerTask = new HashMap<>();
    private Column[] columns = {};

    /** Given a {@code ttlRefusal}, a state with a TTL fails the job with that reason. */
    Columns(String stage, int task, @Nullable String ttlRefusal) {
        this.ttlRefusal = ttlRefusal;
        this.stage = stage;
        this.task = task;
    }

    @SuppressWarnings("ReferenceEquality") // A shortcut for specs in constants.
    Column of(StateSpec<?> spec) {
        for (int i = 0; i < columns.length && i < SCANNED; i++) {
            if (columns[i].spec == spec) {
                return columns[i];
            }
        }
        Column column = byName.get(spec.name());
        boolean isAlike = column != null && spec.aggregate() == null && column.spec.equals(spec);
        column = isAlike ? requireNonNull(column) : declare(spec, Column.describe(spec));
        column.spec = spec;
        return column;
    }

    private Column declare(StateSpec<?> spec, String description) {
        Column column = byName.get(spec.name());
        if (column != null && !column.description.equals(description)) {
            throw new FaultyJobException("\"" + spec.name() + "\" is used as " + description
                    + ", but this stage or its checkpoint has it as " + column.description
                    + ". Give the new state another name, or drop the stage's old state with JobConfig.discardState(\""
                    + stage + "\").");
        }
        if (column == null) {
            if (ttlRefusal != null && spec.ttlMillis() > 0) {
                throw new FaultyJobException("The state \"" + spec.name() + "\" " + ttlRefusal);
            }
            if (columns.length == MAX_COLUMNS) {
                throw new FaultyJobException("\"" + spec.name() + "\" is one state more than the " + MAX_COLUMNS
                        + " that a stage can have. Keep what varies with the data in a MapState.");
            }
            column = new Column(columns.length, spec, description);
            columns = Arrays.copyOf(columns, columns.length + 1);
            columns[column.index] = column;
            byName.put(spec.name(), column);
        }
        return column;
    }

    @Override
    public void snapshot(StateWriter writer) {
        if (columns.length > 0) {
            Encoder out = writer.unkeyed(TABLE);
            out.writeVarLong(task);
            for (Column column : columns) {
                out.writeString(column.spec.name());
                out.writeString(column.kind.name());
                out.writeVarLong(column.spec.ttlMillis());
                out.writeString(column.description);
            }
        }
    }

    @Override
    public void restore(StateReader reader) throws Exception {
        for (Decoder in : reader.unkeyed(TABLE)) {
            List<Column> former = new ArrayList<>();
            byFormerTask.put((int) in.readVarLong(), former);
            while (in.hasMore()) {
                StateSpec<?> spec =
                        new StateSpec<>(in.readString(), Kind.valueOf(in.readString()), in.readVarLong(), null);
                former.add(declare(spec, in.readString()));
            }
        }
    }

    /** The column that a task of the restored checkpoint had at an index. */
    Column former(int formerTask, int index) {
        return requireNonNull(byFormerTask.get(formerTask)).get(index);
    }
}
