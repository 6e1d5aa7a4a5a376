package dev.penstock.engine.op.process;

import dev.penstock.codec.Decoder;
import dev.penstock.operator.StateReader;
import dev.penstock.operator.StateWriter;
import dev.penstock.operator.Stateful;
import java.util.List;

/**
 * How far the clock of TTLs had come, in a checkpoint. What had expired thus stays so if the wall clock is set back. Event time
 * needs no such care, since it comes back with the watermark.
 */
record ReachedTime(Scope scope, StateLayout states) implements Stateful {
    private static final String TABLE = "reached";

    @Override
    public void snapshot(StateWriter out) {
        if (!states.isEmpty()) {
            out.unkeyed(TABLE).writeVarLong(scope.reachedMillis);
        }
    }

    @Override
    public void restore(StateReader in) throws Exception {
        restore(scope, in);
    }

    static void restore(Scope scope, StateReader in) throws Exception {
        for (Decoder task : scope.timed ? List.<Decoder>of() : in.unkeyed(TABLE)) {
            scope.reach(task.readVarLong());
        }
    }
}
