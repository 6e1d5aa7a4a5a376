package dev.penstock.engine.op.source;

import dev.penstock.io.Source;
import dev.penstock.io.SplitSource;
import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Traits;
import dev.penstock.plan.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a source.
 *
 * @param timestamps how its items get their time, if they do; the planner puts that step right behind it
 * @param idleTimeoutMillis how long a split must have been caught up before time goes on without it
 * @param advanceWhenIdle whether the wall clock moves event time on while all splits are idle
 */
public record SourceStep(
        SplitSource<?> source, @Nullable TimestampStep timestamps, long idleTimeoutMillis, boolean advanceWhenIdle)
        implements Step {
    public static final long DEFAULT_IDLE_TIMEOUT_MILLIS = 60_000;

    /** Reads a source without timestamps. */
    public SourceStep(SplitSource<?> source) {
        this(source, null, DEFAULT_IDLE_TIMEOUT_MILLIS, false);
    }

    /** Whether the items' time has this origin. */
    public boolean isTimedBy(TimestampStep.Origin origin) {
        return timestamps != null && timestamps.origin() == origin;
    }

    @Override
    public String kind() {
        return source.name();
    }

    @Override
    public String stateSignature() {
        return "positions in " + source.name();
    }

    @Override
    public @Nullable Step followUp() {
        return timestamps;
    }

    @Override
    public boolean mayBlock() {
        return source.mayBlock();
    }

    @Override
    public int maxParallelism() {
        return source.maxParallelism();
    }

    @Override
    public Traits output(List<Traits> inputs) {
        return new Traits(source instanceof Source, timestamps != null, false);
    }

    @Override
    public Operator createOperator(OperatorContext context) {
        return new SourceOperator(
                this,
                context.facility(TaskSplits.class),
                context.facility(TimeBoard.Post.class),
                context::isOutputWanted,
                context);
    }
}
