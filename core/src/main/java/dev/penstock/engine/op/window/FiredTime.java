package dev.penstock.engine.op.window;

import dev.penstock.codec.Decoder;
import dev.penstock.engine.table.Key;
import dev.penstock.engine.table.KeyGroups;
import dev.penstock.operator.Operator;
import dev.penstock.operator.StateReader;
import dev.penstock.operator.StateWriter;
import dev.penstock.operator.Stateful;
import java.util.Arrays;

/**
 * The time up to which a task has fired its windows. After idleness the tasks of a stage can stand at different times,
 * so a restore goes on from the earliest, and skips the keys whose former task was further.
 */
final class FiredTime implements Stateful {
    private static final String TABLE = "fired";

    long millis = Operator.NO_TIME;
    private long[] formerMillis = {};
    long latestFormerMillis = Operator.NO_TIME;

    boolean hasFiredBeforeRestore(Key key, long windowEnd) {
        return windowEnd <= latestFormerMillis
                && windowEnd <= formerMillis[KeyGroups.owner(key.group(), formerMillis.length)];
    }

    /** The task catches up with the latest former time before it takes a barrier, so one number is enough. */
    @Override
    public void snapshot(StateWriter out) {
        out.unkeyed(TABLE).writeVarLong(millis);
    }

    @Override
    public void restore(StateReader in) throws Exception {
        formerMillis = in.unkeyed(TABLE).stream()
                .mapToLong(Decoder::readVarLong)
                .map(in::eventTime)
                .toArray();
        millis = Arrays.stream(formerMillis).min().orElseThrow();
        latestFormerMillis = Arrays.stream(formerMillis).max().orElseThrow();
    }
}
