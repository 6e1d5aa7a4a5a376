package dev.penstock.aggregate;

/** Counts items. */
record Counting<T>() implements FlatAggregate<T, Long> {
    @Override
    public String name() {
        return "counting";
    }

    @Override
    public int width() {
        return 1;
    }

    @Override
    public void accumulate(long[] words, int at, T item) {
        words[at]++;
    }

    @Override
    public void combine(long[] words, int at, long[] later, int laterAt) {
        words[at] += later[laterAt];
    }

    @Override
    public Long finish(long[] words, int at) {
        return words[at];
    }
}
