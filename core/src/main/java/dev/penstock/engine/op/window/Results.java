package dev.penstock.engine.op.window;

import dev.penstock.engine.table.Key;
import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;
import dev.penstock.window.WindowResult;
import org.jspecify.annotations.Nullable;

/** What the window operators share: the form of their results, and the pace of the early ones. */
final class Results {
    private final boolean keyed;
    private final long earlyMillis;
    private final OperatorContext context;
    private long earlyDueMillis;

    Results(WindowStep step, OperatorContext context) {
        this.keyed = step.keyed();
        this.earlyMillis = step.earlyMillis();
        this.context = context;
        this.earlyDueMillis = context.clock().millis() + earlyMillis;
    }

    @SuppressWarnings("NullAway") // The key's type is nullable, which NullAway does not follow.
    WindowResult<@Nullable Object, Object> of(Key key, long start, long end, Object result, long timestamp) {
        return new WindowResult<>(keyed ? key.get() : null, start, end, result, timestamp == Operator.EARLY);
    }

    /** Reports that the aggregate could not finish a key's result. */
    void failed(Key key, Throwable cause) {
        context.failed(keyed ? key.get() : "a window", cause);
    }

    boolean hasEarly() {
        return earlyMillis > 0;
    }

    /** Whether early results are due. If so, the next ones are due a period from now. */
    boolean startsEarlyRound() {
        if (!hasEarly() || context.clock().millis() < earlyDueMillis) {
            return false;
        }
        earlyDueMillis = context.clock().millis() + earlyMillis;
        return true;
    }

    void wakeForEarlyRound() {
        if (hasEarly()) {
            context.flow().wakeIn(Math.max(1, earlyDueMillis - context.clock().millis()));
        }
    }
}
