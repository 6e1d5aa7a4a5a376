package dev.penstock.aggregate;

import dev.penstock.function.ToLongFn;
import dev.penstock.jit.Template;

/**
 * Sums as a wrapping {@code long} and a count of its wraps, so that whether a sum overflows depends on the items alone and
 * not on the order in which they were added.
 */
record SummingLong<T>(ToLongFn<? super T> value) implements FlatAggregate<T, Long>, Template {
    @Override
    public String name() {
        return "summingLong";
    }

    @Override
    public int width() {
        return 2;
    }

    @Override
    public void accumulate(long[] words, int at, T item) throws Exception {
        add(words, at, value.applyAsLong(item));
    }

    @Override
    public void combine(long[] words, int at, long[] later, int laterAt) {
        add(words, at, later[laterAt]);
        words[at + 1] += later[laterAt + 1];
    }

    @Override
    public Long finish(long[] words, int at) {
        if (words[at + 1] != 0) {
            throw new ArithmeticException("The sum overflows a long; use summingBigDecimal");
        }
        return words[at];
    }

    private static void add(long[] words, int at, long addend) {
        long before = words[at];
        long sum = before + addend;
        words[at] = sum;
        if (((before ^ sum) & (addend ^ sum)) < 0) {
            words[at + 1] += Long.signum(addend);
        }
    }
}
