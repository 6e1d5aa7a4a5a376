package dev.penstock.engine.op.source;

import dev.penstock.function.ToLongFn;
import dev.penstock.internal.Millis;
import dev.penstock.jit.ColdPath;
import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Receiver;
import org.jspecify.annotations.Nullable;

/** Template: gives items their event time, and reports it to a clock if it derives watermarks. */
final class TimestampOperator implements Operator, Receiver {
    private final @Nullable ToLongFn<Object> function;
    private final @Nullable EventClock clock;
    private final Receiver next;
    private final OperatorContext context;

    TimestampOperator(
            @Nullable ToLongFn<Object> function, @Nullable EventClock clock, Receiver next, OperatorContext context) {
        this.function = function;
        this.clock = clock;
        this.next = next;
        this.context = context;
    }

    @Override
    public void item(Object item, long timestamp) {
        long time;
        try {
            time = Millis.timestamp(function == null ? timestamp : function.applyAsLong(item));
        } catch (Throwable e) {
            ColdPath.report(context::failed, item, e);
            return;
        }
        if (clock != null) {
            clock.observe(time);
        }
        next.item(item, timestamp == EARLY ? EARLY : time);
    }

    @Override
    public long outputWatermark(long inputWatermarkMillis) {
        return clock == null ? NO_TIME : clock.watermarkMillis();
    }
}
