package dev.penstock.tset;

/** The numbers below a limit, dealt out over the partitions. It moves on in {@code hasNext}, as users' sources may. */
final class Range implements SourceFunc<Integer> {
    private final int limit;
    private int step;
    private int current;

    Range(int limit) {
        this.limit = limit;
    }

    @Override
    public void prepare(TSetContext context) {
        step = context.getParallelism();
        current = context.getIndex() - step;
    }

    @Override
    public boolean hasNext() {
        current = Math.min(limit, current + step);
        return current < limit;
    }

    @Override
    public Integer next() {
        return current;
    }
}
