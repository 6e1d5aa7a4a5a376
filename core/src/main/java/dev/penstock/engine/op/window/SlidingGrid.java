package dev.penstock.engine.op.window;

/** Tumbling and sliding windows. A step is one slice, or two if windows end in the middle of it. */
record SlidingGrid(long sizeMillis, long stepMillis) implements Grid {
    @Override
    public long sliceStart(long time) {
        return Math.max(lastStart(time), firstEnd(time) - stepMillis);
    }

    @Override
    public long sliceEnd(long time) {
        return Math.min(lastStart(time) + stepMillis, firstEnd(time));
    }

    @Override
    public long firstEnd(long time) {
        return lastStart(time - sizeMillis) + stepMillis + sizeMillis;
    }

    @Override
    public long lastEnd(long time) {
        return lastStart(time) + sizeMillis;
    }

    @Override
    public long start(long end) {
        return end - sizeMillis;
    }

    @Override
    public long end(long start) {
        return start + sizeMillis;
    }

    private long lastStart(long time) {
        return time - Math.floorMod(time, stepMillis);
    }
}
