package dev.penstock.benchmarks.engines;

import java.io.Serializable;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.java.tuple.Tuple4;
import org.apache.flink.streaming.api.functions.windowing.WindowFunction;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;

/** Counts the items of a Flink window, each of which may stand for several. */
public final class FlinkCounting<T> implements AggregateFunction<T, long[], Long> {
    /** How many events an item stands for. */
    public interface Weight<T> extends Serializable {
        long of(T item);
    }

    private final Weight<T> weight;

    public FlinkCounting(Weight<T> weight) {
        this.weight = weight;
    }

    @Override
    public long[] createAccumulator() {
        return new long[1];
    }

    @Override
    public long[] add(T item, long[] count) {
        count[0] += weight.of(item);
        return count;
    }

    @Override
    public long[] merge(long[] count, long[] other) {
        count[0] += other[0];
        return count;
    }

    @Override
    public Long getResult(long[] count) {
        return count[0];
    }

    /** Gives a window's key, start, end and count. */
    public static final class Result implements WindowFunction<Long, Tuple4<Long, Long, Long, Long>, Long, TimeWindow> {
        @Override
        public void apply(
                Long key, TimeWindow window, Iterable<Long> count, Collector<Tuple4<Long, Long, Long, Long>> out) {
            out.collect(Tuple4.of(
                    key, window.getStart(), window.getEnd(), count.iterator().next()));
        }
    }
}
