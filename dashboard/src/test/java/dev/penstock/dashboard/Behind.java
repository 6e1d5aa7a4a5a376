package dev.penstock.dashboard;

import dev.penstock.io.ConnectorContext;
import dev.penstock.io.Guarantee;
import dev.penstock.io.Split;
import dev.penstock.io.SplitOpener;
import dev.penstock.io.SplitReader;
import dev.penstock.io.StreamSource;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** A source without items, whose one split claims to be seven records behind. */
record Behind() implements StreamSource<Long>, SplitOpener<Long> {
    @Override
    public String name() {
        return "behind";
    }

    @Override
    public Guarantee guarantee() {
        return Guarantee.EXACTLY_ONCE;
    }

    @Override
    public List<Split> splits(ConnectorContext context) {
        return List.of(new Split("clicks-0", 0L));
    }

    @Override
    public SplitOpener<Long> openTask(ConnectorContext context) {
        return this;
    }

    @Override
    public Supplier<Map<String, Long>> lags(List<Split> assigned) {
        return () -> assigned.stream().collect(Collectors.toMap(Split::id, split -> 7L));
    }

    @Override
    public SplitReader<Long> open(Split split, ConnectorContext context) {
        return open(split);
    }

    @Override
    public SplitReader<Long> open(Split split) {
        return new SplitReader<>() {
            @Override
            public boolean hasNext() {
                return false;
            }

            @Override
            public Long next() {
                throw new NoSuchElementException();
            }

            @Override
            public boolean isFinished() {
                return false;
            }

            @Override
            public Object position() {
                return split.position();
            }
        };
    }
}
