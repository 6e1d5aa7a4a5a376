package dev.penstock.testkit;

import dev.penstock.io.ConnectorContext;
import dev.penstock.io.Guarantee;
import dev.penstock.io.Split;
import dev.penstock.io.SplitReader;
import dev.penstock.io.StreamSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;

/** An endless, replayable source that a test feeds split by split, as it would the partitions of a topic. */
public final class TestSource<T> implements StreamSource<T> {
    private final TestDriver driver;
    private final List<List<T>> splits = new ArrayList<>();
    private final List<Reader> readers = new ArrayList<>();
    private boolean ended;

    TestSource(TestDriver driver, int splitCount) {
        if (splitCount < 1) {
            throw new IllegalArgumentException("A source needs at least one split, not " + splitCount);
        }
        this.driver = driver;
        for (int i = 0; i < splitCount; i++) {
            splits.add(new ArrayList<>());
        }
    }

    /** Feeds an item to a split, numbered from 0. */
    public TestSource<T> add(int split, T item) {
        return addAll(split, List.of(item));
    }

    /** Feeds items to a split as one burst. */
    public TestSource<T> addAll(int split, Collection<? extends T> items) {
        requireOpen();
        splits.get(split).addAll(List.copyOf(items));
        deliver();
        return this;
    }

    /** Ends all splits. */
    public void end() {
        requireOpen();
        ended = true;
        deliver();
    }

    /** Starts the job if need be, so that what follows meets running tasks. */
    void requireOpen() {
        if (ended) {
            throw new IllegalStateException("This input has ended");
        }
        driver.run();
    }

    void deliver() {
        readers.forEach(reader -> reader.context.wake());
        driver.run();
    }

    @Override
    public String name() {
        return "testSource";
    }

    @Override
    public boolean mayBlock() {
        return false;
    }

    @Override
    public Guarantee guarantee() {
        return Guarantee.EXACTLY_ONCE;
    }

    @Override
    public List<Split> splits(ConnectorContext context) {
        return IntStream.range(0, splits.size())
                .mapToObj(split -> new Split(Integer.toString(split), 0))
                .toList();
    }

    @Override
    public SplitReader<T> open(Split split, ConnectorContext context) {
        Reader reader = new Reader(splits.get(Integer.parseInt(split.id())), (Integer) split.position(), context);
        readers.add(reader);
        return reader;
    }

    private final class Reader implements SplitReader<T> {
        private final List<T> items;
        private final ConnectorContext context;
        private int position;

        Reader(List<T> items, int position, ConnectorContext context) {
            this.items = items;
            this.position = position;
            this.context = context;
        }

        @Override
        public boolean hasNext() {
            return position < items.size();
        }

        @Override
        public T next() {
            return items.get(position++);
        }

        @Override
        public boolean isFinished() {
            return ended;
        }

        @Override
        public Object position() {
            return position;
        }

        @Override
        public void close() {
            readers.remove(this);
        }
    }
}
