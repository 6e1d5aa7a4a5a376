package dev.penstock.kafka;

import dev.penstock.function.Fn;
import dev.penstock.io.BadRecordException;
import dev.penstock.io.SplitReader;
import java.io.IOException;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Parses the records that its task's {@link Fetcher} brings for one partition. */
final class PartitionReader<T> implements SplitReader<T> {
    private final Fetcher<T> fetcher;
    private final PartitionPosition start;
    private final TopicPartition partition;
    private final Fn<ConsumerRecord<byte[], byte[]>, ? extends @Nullable T> parser;
    private final Lags.Gauge lag;
    private @Nullable Landmark landmark;
    private List<ConsumerRecord<byte[], byte[]>> records = List.of();
    private int next;
    private int limit;
    private long lastOffset = -1;
    private long lastTimestamp;
    private long pollsSeen;
    private boolean finished;

    PartitionReader(
            Fetcher<T> fetcher,
            PartitionPosition start,
            Fn<ConsumerRecord<byte[], byte[]>, ? extends @Nullable T> parser,
            Lags.Gauge lag) {
        this.fetcher = fetcher;
        this.start = start;
        this.partition = start.topicPartition();
        this.parser = parser;
        this.lag = lag;
        this.landmark = start.landmark();
        this.finished = start.offset() >= start.end();
    }

    void fill(List<ConsumerRecord<byte[], byte[]>> fetched) {
        noteLastRecord();
        records = fetched;
        next = 0;
        limit = fetched.size();
        while (limit > 0 && fetched.get(limit - 1).offset() >= start.end()) {
            limit--;
        }
    }

    /** Called for each batch and checkpoint, to keep it off the path of the single record. */
    private void noteLastRecord() {
        if (next > 0) {
            landmark = Landmark.of(records.get(next - 1));
            lag.readUpTo(lastOffset + 1);
        }
    }

    boolean holdsRecords() {
        return next < limit;
    }

    @Override
    public boolean hasNext() throws IOException, InterruptedException {
        return next < limit || refill();
    }

    private boolean refill() throws IOException, InterruptedException {
        fill(List.of());
        if (start.isBounded() && !finished && fetcher.fetchedUpTo(partition) >= start.end()) {
            finished = true;
            lag.caughtUp();
            fetcher.unassign(partition);
        }
        if (!finished) {
            fetcher.resume(partition);
            boolean caughtUp = isCaughtUp();
            if (caughtUp) {
                lag.caughtUp();
            }
            fetcher.poll(!caughtUp, pollsSeen);
            pollsSeen = fetcher.polls();
        }
        return next < limit;
    }

    @Override
    public @Nullable T next() throws BadRecordException {
        ConsumerRecord<byte[], byte[]> record = records.get(next++);
        lastOffset = record.offset();
        lastTimestamp = record.timestamp();
        try {
            return parser.apply(record);
        } catch (Exception e) {
            throw new BadRecordException(new RawRecord(record.topic(), record.key(), record.value()), e);
        }
    }

    @Override
    public boolean isCaughtUp() {
        return start.isBounded() ? finished : !fetcher.isBehind(partition);
    }

    @Override
    public boolean isFinished() {
        return finished;
    }

    @Override
    public Object position() {
        long offset =
                next < limit ? records.get(next).offset() : finished ? start.end() : fetcher.fetchedUpTo(partition);
        noteLastRecord();
        return start.at(Math.min(offset, start.end()), landmark);
    }

    @Override
    public long timestamp() {
        return lastTimestamp;
    }

    @Override
    public @Nullable String location() {
        return lastOffset < 0
                ? null
                : "topic " + start.topic() + " partition " + start.partition() + " offset " + lastOffset;
    }

    @Override
    public boolean needsCommits() {
        return fetcher.hasGroup();
    }

    @Override
    public void committed(Object position) {
        fetcher.commit(partition, ((PartitionPosition) position).offset());
    }

    @Override
    public void close() {
        fetcher.readerClosed();
    }
}
