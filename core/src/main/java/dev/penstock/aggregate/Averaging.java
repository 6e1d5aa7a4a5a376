package dev.penstock.aggregate;

import dev.penstock.jit.Template;

/** A count, followed by the words of a sum. */
record Averaging<T>(String name, FlatAggregate<T, ?> sum, Total total) implements FlatAggregate<T, Double>, Template {
    @Override
    public int width() {
        return 1 + sum.width();
    }

    @Override
    public void accumulate(long[] words, int at, T item) throws Exception {
        sum.accumulate(words, at + 1, item);
        words[at]++;
    }

    @Override
    public void combine(long[] words, int at, long[] later, int laterAt) {
        words[at] += later[laterAt];
        sum.combine(words, at + 1, later, laterAt + 1);
    }

    @Override
    public Double finish(long[] words, int at) {
        return total.read(words, at + 1) / words[at];
    }
}
