package dev.penstock.tset;

import dev.penstock.io.Connector;
import dev.penstock.io.ConnectorContext;
import dev.penstock.io.Guarantee;
import dev.penstock.io.Split;
import java.util.List;
import java.util.stream.IntStream;

/** A source with a split for each task, which cannot be read again after a fault. */
interface PartitionSource extends Connector {
    @Override
    default Guarantee guarantee() {
        return Guarantee.AT_MOST_ONCE;
    }

    /** Split {@code i} goes to task {@code i}. */
    static List<Split> splitsOf(ConnectorContext context) {
        return IntStream.range(0, context.parallelism())
                .mapToObj(index -> new Split(Integer.toString(index), index))
                .toList();
    }
}
