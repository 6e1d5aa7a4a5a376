package dev.penstock.tset;

import dev.penstock.aggregate.Aggregate;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.aggregate.FlatAggregate;
import dev.penstock.function.BiFn;
import dev.penstock.internal.Lambdas;

/** Aggregates of the values of tuples. */
final class Values {
    private Values() {}

    static <V, R> Aggregate<Tuple<?, V>, ?, R> of(Aggregate<? super V, ?, R> aggregate) {
        return Aggregates.<Tuple<?, V>, V, R>mapping(Tuple::value, aggregate);
    }

    /** The usual reducers are {@code Integer::sum} and {@code Long::sum}, whose totals need no boxes. */
    @SuppressWarnings("unchecked") // The reducer's own type says that V is the sum's.
    static <V> Aggregate<Tuple<?, V>, ?, V> reducing(BiFn<? super V, ? super V, ? extends V> reducer) {
        for (Sum sum : Sum.values()) {
            if (Lambdas.isRunningIn(reducer, new StackTraceElement(sum.type.getName(), "sum", null, -1))) {
                return (Aggregate<Tuple<?, V>, ?, V>) (Aggregate<?, ?, ?>) sum;
            }
        }
        return of(Aggregates.<V>reducing(reducer));
    }

    /** It wraps on overflow, as the method that it stands for does. */
    private enum Sum implements FlatAggregate<Tuple<?, Number>, Number> {
        OF_INTEGERS(Integer.class),
        OF_LONGS(Long.class);

        private final Class<?> type;

        Sum(Class<?> type) {
            this.type = type;
        }

        @Override
        public int width() {
            return 1;
        }

        @Override
        public void accumulate(long[] words, int at, Tuple<?, Number> tuple) {
            words[at] += this == OF_INTEGERS ? (Integer) tuple.value() : (Long) tuple.value();
        }

        @Override
        public void combine(long[] words, int at, long[] later, int laterAt) {
            words[at] += later[laterAt];
        }

        @Override
        public Number finish(long[] words, int at) {
            if (this == OF_INTEGERS) {
                return (int) words[at];
            }
            return words[at];
        }
    }
}
