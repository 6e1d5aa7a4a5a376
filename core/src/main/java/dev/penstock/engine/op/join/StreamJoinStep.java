package dev.penstock.engine.op.join;

import dev.penstock.function.BiFn;
import dev.penstock.internal.Millis;
import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Traits;
import dev.penstock.plan.Step;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Joins two keyed streams, which may be endless: the left is input 0 and the right input 1. */
public sealed interface StreamJoinStep extends Step {
    /** Makes the result of a pair. */
    BiFn<Object, @Nullable Object, ?> function();

    @Override
    default Operator createOperator(OperatorContext context) {
        return StreamJoinOperator.create(this, context);
    }

    @Override
    default Traits output(List<Traits> inputs) {
        return Traits.merge(inputs).requireTimed();
    }

    /**
     * Pairs a left item with the right ones from {@code fromMillis} to {@code toMillis} after it, inclusive.
     *
     * @param outer whether a left item that finds none is paired with null
     */
    record Interval(long fromMillis, long toMillis, boolean outer, BiFn<Object, @Nullable Object, ?> function)
            implements StreamJoinStep {

        /** Checks the bounds, either of which may be negative. */
        public static Interval between(
                Duration from, Duration to, boolean outer, BiFn<Object, @Nullable Object, ?> function) {
            if (from.compareTo(to) > 0) {
                throw new IllegalArgumentException("The interval from " + from + " to " + to
                        + " is empty. Both count from the left item; use a negative one to look back.");
            }
            return new Interval(signed(from), signed(to), outer, function);
        }

        private static long signed(Duration bound) {
            return (bound.isNegative() ? -1 : 1) * Millis.notNegative("An interval's bound", bound.abs());
        }

        @Override
        public String kind() {
            return outer ? "leftIntervalJoin" : "intervalJoin";
        }

        @Override
        public String stateSignature() {
            return kind() + " from " + fromMillis + " to " + toMillis + " ms";
        }
    }

    /** Pairs items that are less than a TTL apart: in event time, or by the wall clock if either side has none. */
    record Expiring(long ttlMillis, BiFn<Object, @Nullable Object, ?> function) implements StreamJoinStep {
        @Override
        public String kind() {
            return "streamJoin";
        }

        @Override
        public String stateSignature() {
            return "join with a TTL";
        }

        @Override
        public boolean hasTtl() {
            return true;
        }

        @Override
        public Traits output(List<Traits> inputs) {
            return Traits.merge(inputs);
        }
    }

    /** Pairs a left item with the latest right one that is not after it. */
    record AsOf(boolean outer, BiFn<Object, @Nullable Object, ?> function) implements StreamJoinStep {
        @Override
        public String kind() {
            return outer ? "leftAsOfJoin" : "asOfJoin";
        }

        @Override
        public String stateSignature() {
            return kind();
        }
    }
}
