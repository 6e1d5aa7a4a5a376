package dev.penstock.tset;

import dev.penstock.cluster.wire.Encoding;
import dev.penstock.io.ConnectorContext;
import dev.penstock.io.Source;
import dev.penstock.io.Split;
import dev.penstock.io.SplitReader;
import dev.penstock.job.JobConfig;
import dev.penstock.operator.FaultyJobException;
import java.util.Iterator;
import java.util.List;

/** Reads what a {@link CacheSink} kept, each partition in the task of its index. */
record CacheSource<T>(Cache cache, JobConfig config) implements CacheConnector, PartitionSource, Source<T> {
    @Override
    public List<Split> splits(ConnectorContext context) {
        return PartitionSource.splitsOf(context);
    }

    @Override
    public SplitReader<T> open(Split split, ConnectorContext context) {
        List<Object> chunks = cache.here().get(context.index());
        if (chunks == null) {
            throw new FaultyJobException("Partition " + context.index() + " of the cached set is not on this member."
                    + " The cluster's members have changed, the set was not used for a day, or they lack penstock-tset"
                    + " on their own class path. Submit the job again.");
        }
        return new Reader<>(chunks.iterator(), encoding());
    }

    private static final class Reader<T> implements SplitReader<T> {
        private final Iterator<Object> chunks;
        private final Encoding encoding;
        private Object[] items = {};
        private int index;

        Reader(Iterator<Object> chunks, Encoding encoding) {
            this.chunks = chunks;
            this.encoding = encoding;
        }

        @Override
        public boolean hasNext() {
            return index < items.length || nextChunk();
        }

        private boolean nextChunk() {
            if (!chunks.hasNext()) {
                return false;
            }
            Object chunk = chunks.next();
            items = chunk instanceof byte[] bytes ? encoding.decode(bytes, 0, Object[].class) : (Object[]) chunk;
            index = 0;
            return true;
        }

        @Override
        @SuppressWarnings("unchecked") // The set's type says what its items are.
        public T next() {
            return (T) items[index++];
        }

        @Override
        public boolean isFinished() {
            return !hasNext();
        }

        @Override
        public Object position() {
            return index;
        }
    }
}
