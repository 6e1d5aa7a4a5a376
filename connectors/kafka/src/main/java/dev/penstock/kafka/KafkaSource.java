package dev.penstock.kafka;

import dev.penstock.function.Fn;
import dev.penstock.internal.Millis;
import dev.penstock.io.ConnectorContext;
import dev.penstock.io.Guarantee;
import dev.penstock.io.Source;
import dev.penstock.io.Split;
import dev.penstock.io.SplitOpener;
import dev.penstock.io.SplitReader;
import dev.penstock.io.StreamSource;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Reads topics without end, a split for each partition; see {@link Kafka#source}. Each option returns a new source. */
public final class KafkaSource<T> implements StreamSource<T> {
    private final Subscription subscription;
    private final Fn<ConsumerRecord<byte[], byte[]>, ? extends @Nullable T> parser;

    KafkaSource(Subscription subscription, Fn<ConsumerRecord<byte[], byte[]>, ? extends @Nullable T> parser) {
        this.subscription = subscription;
        this.parser = parser;
    }

    /** Reads these topics as well. */
    public KafkaSource<T> andTopics(String... topics) {
        return new KafkaSource<>(subscription.with(List.of(topics)), parser);
    }

    /** Has a new job start at the end of each partition, not at its earliest record. */
    public KafkaSource<T> startAtLatest() {
        return new KafkaSource<>(subscription.from(Subscription.Start.LATEST, 0), parser);
    }

    /** Has a new job start at each partition's first record with this timestamp or a later one. */
    public KafkaSource<T> startAt(Instant time) {
        if (time.isBefore(Instant.EPOCH)) {
            throw new IllegalArgumentException("Kafka has no timestamps before 1970, such as " + time);
        }
        return new KafkaSource<>(subscription.from(Subscription.Start.TIME, time.toEpochMilli()), parser);
    }

    /**
     * Has a new job start at the offsets committed for {@code group.id}. Where there is none, or it is no longer in the log,
     * {@code auto.offset.reset} decides. Without that property, the first case starts at the earliest record and the second is
     * refused.
     */
    public KafkaSource<T> startAtGroupOffsets() {
        if (subscription.group() == null) {
            throw new IllegalStateException("startAtGroupOffsets() needs the Kafka property group.id");
        }
        return new KafkaSource<>(subscription.from(Subscription.Start.GROUP, 0), parser);
    }

    /**
     * Sets how often each task looks for new partitions and checks that the cluster answers, by default every 500 ms. Event time
     * moves on with each look.
     */
    public KafkaSource<T> discoverEvery(Duration interval) {
        return new KafkaSource<>(
                subscription.refreshingEvery(Millis.positive("The discovery interval", interval)), parser);
    }

    /**
     * Lets a restore go on, with a warning, where it would be refused because this topic's unread records were deleted, its
     * log was truncated, or it was created anew or taken out of the job.
     */
    public KafkaSource<T> discardLostPositions(String topic) {
        return new KafkaSource<>(subscription.discarding(topic), parser);
    }

    /** A source that ends where the partitions end when the job first starts. It waits for transactions that are open then. */
    public Source<T> bounded() {
        return new Bounded<>(new KafkaSource<>(subscription.ending(), parser));
    }

    @Override
    public String name() {
        return "kafkaSource";
    }

    @Override
    public Guarantee guarantee() {
        return Guarantee.EXACTLY_ONCE;
    }

    @Override
    public boolean hasNativeTimestamps() {
        return true;
    }

    @Override
    public List<Split> splits(ConnectorContext context) throws IOException, InterruptedException {
        try (Partitions partitions = new Partitions(subscription, context)) {
            return partitions.start();
        }
    }

    @Override
    public List<Split> resume(List<Split> saved, ConnectorContext context) throws IOException, InterruptedException {
        try (Partitions partitions = new Partitions(subscription, context)) {
            return partitions.resume(saved);
        }
    }

    @Override
    public SplitOpener<T> openTask(ConnectorContext context) {
        return new Fetcher<>(subscription, parser, context, /* forOneSplit= */ false);
    }

    @Override
    public SplitReader<T> open(Split split, ConnectorContext context) {
        return new Fetcher<T>(subscription, parser, context, /* forOneSplit= */ true).open(split);
    }

    private record Bounded<T>(KafkaSource<T> source) implements Source<T> {
        @Override
        public String name() {
            return "boundedKafkaSource";
        }

        @Override
        public Guarantee guarantee() {
            return source.guarantee();
        }

        @Override
        public List<Split> splits(ConnectorContext context) throws IOException, InterruptedException {
            return source.splits(context);
        }

        @Override
        public List<Split> resume(List<Split> saved, ConnectorContext context)
                throws IOException, InterruptedException {
            return source.resume(saved, context);
        }

        @Override
        public SplitOpener<T> openTask(ConnectorContext context) {
            return source.openTask(context);
        }

        @Override
        public SplitReader<T> open(Split split, ConnectorContext context) {
            return source.open(split, context);
        }

        @Override
        public long sizeFrom(Object position) {
            PartitionPosition rest = (PartitionPosition) position;
            return Math.max(0, rest.end() - rest.offset());
        }
    }
}
