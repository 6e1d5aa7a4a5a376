package dev.penstock.engine.op.source;

import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import dev.penstock.io.Split;
import dev.penstock.operator.Operator;
import dev.penstock.operator.StateReader;
import dev.penstock.operator.StateWriter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** The form in which a checkpoint holds the unfinished splits of a source: for each its id, position and latest timestamp. */
public final class SavedSplits {
    private static final String TABLE = "splits";

    private SavedSplits() {}

    /** A split as it was saved. */
    public record Saved(Split split, long latestMillis) {}

    /** Several clocks cannot be told apart in a changed pipeline, so theirs are not saved: time then waits for new events. */
    static void write(TaskSplits splits, StateWriter state) throws Exception {
        Encoder out = state.unkeyed(TABLE);
        for (Collection<OpenSplit> group : List.of(splits.open, splits.parked, splits.waiting)) {
            for (OpenSplit split : group) {
                out.writeString(split.split.id());
                out.writeVarLong(split.latestMillis.length == 1 ? split.latestMillis[0] : Operator.NO_TIME);
                out.writeObject(split.position());
            }
        }
    }

    /** The splits of all former tasks, taking one from each in turn, which is how they are dealt out again. */
    public static List<Saved> read(StateReader state) throws Exception {
        List<Saved> saved = new ArrayList<>();
        ArrayDeque<Decoder> tasks = new ArrayDeque<>(state.unkeyed(TABLE));
        while (!tasks.isEmpty()) {
            Decoder in = tasks.removeFirst();
            if (in.hasMore()) {
                String id = in.readString();
                long latestMillis = state.eventTime(in.readVarLong());
                saved.add(new Saved(new Split(id, in.read(Object.class)), latestMillis));
                tasks.add(in);
            }
        }
        return saved;
    }
}
