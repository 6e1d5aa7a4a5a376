package dev.penstock.engine.source;

import dev.penstock.io.Split;
import dev.penstock.io.SplitReader;
import dev.penstock.plan.Operator;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A split that a task has yet to finish, with how far its event time has come. */
final class OpenSplit {
    final Split split;

    /** The latest timestamp that each of the task's clocks has seen in this split. */
    final long[] latestMillis;

    /** Null until the split's first turn. */
    @Nullable
    SplitReader<?> reader;

    @Nullable
    Pump pump;

    /** Since when the reader has had nothing, by the wall clock; {@link Operator#NO_TIME} while it has a backlog. */
    long caughtUpSinceMillis = Operator.NO_TIME;

    /** Whether the last empty poll came an idle timeout or more after the first. */
    boolean overdue;

    boolean idle;

    final Lead lead = new Lead();

    /** How much of its size has been counted as read. */
    long sizeDone;

    OpenSplit(Split split, int clocks) {
        this.split = split;
        this.latestMillis = new long[clocks];
        Arrays.fill(latestMillis, Operator.NO_TIME);
    }

    Object position() throws Exception {
        return reader == null ? split.position() : reader.position();
    }
}
