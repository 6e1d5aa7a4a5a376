package dev.penstock.engine.op.source;

import dev.penstock.function.ToLongFn;
import dev.penstock.internal.Millis;
import dev.penstock.jit.ClassCopies;
import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Traits;
import dev.penstock.plan.Link;
import dev.penstock.plan.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives items their event time, and derives watermarks for each source split.
 *
 * @param function gives an item's time if the origin is {@link Origin#FUNCTION}
 * @param lagMillis how far the watermark trails a split's latest event, or {@link #UNORDERED} for no watermarks
 * @param maxLeadMillis events further than this ahead of the wall clock do not move the watermark
 */
public record TimestampStep(Origin origin, @Nullable ToLongFn<Object> function, long lagMillis, long maxLeadMillis)
        implements Step {
    public static final long UNORDERED = -1;
    public static final long ANY_LEAD = 2 * Millis.LIMIT;

    /** Whether the step derives watermarks, for which it must run in its source's task. */
    public boolean hasWatermarks() {
        return lagMillis != UNORDERED;
    }

    @Override
    public String kind() {
        return "addTimestamps";
    }

    @Override
    public boolean isChainable() {
        return true;
    }

    @Override
    public Traits output(List<Traits> inputs) {
        Traits input = Traits.merge(inputs);
        return (hasWatermarks() ? input : input.requireBounded("Give addTimestamps a lag.")).withTime(true);
    }

    /** Where timestamps come from. */
    public enum Origin {
        FUNCTION,
        NATIVE,
        INGESTION
    }

    @Override
    public Operator createOperator(OperatorContext context) {
        EventClock clock = hasWatermarks() ? new EventClock(context.facility(TaskSplits.class), this, context) : null;
        return ClassCopies.instantiate(
                Operator.class, TimestampOperator.class, function(), clock, context.output(Link.MAIN), context);
    }
}
