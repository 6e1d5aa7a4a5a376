package dev.penstock.aggregate;

import dev.penstock.function.ToDoubleFn;
import dev.penstock.jit.Template;

/** Sums doubles, kept as their bits. */
record SummingDouble<T>(ToDoubleFn<? super T> value) implements FlatAggregate<T, Double>, Template {
    @Override
    public String name() {
        return "summingDouble";
    }

    @Override
    public int width() {
        return 1;
    }

    @Override
    public void accumulate(long[] words, int at, T item) throws Exception {
        double addend = value.applyAsDouble(item);
        words[at] = Double.doubleToRawLongBits(Double.longBitsToDouble(words[at]) + addend);
    }

    @Override
    public void combine(long[] words, int at, long[] later, int laterAt) {
        words[at] = Double.doubleToRawLongBits(finish(words, at) + finish(later, laterAt));
    }

    @Override
    public Double finish(long[] words, int at) {
        return Double.longBitsToDouble(words[at]);
    }
}
