package dev.penstock.kafka;

import dev.penstock.io.RejectedException;
import dev.penstock.io.WriteAheadTarget;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InvalidTimestampException;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.RecordBatchTooLargeException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Writes under one writer's transactional id. Opening it fences whoever had that id, and settles their last transaction, so
 * the markers that it then reads stay true for as long as it can commit.
 */
final class ProducerSession implements WriteAheadTarget.Session<ProducerRecord<byte[], byte[]>> {
    /** Halving a batch this often leaves single records. */
    private static final int MAX_FRUITLESS_SPLITS = 50;

    private final Clients clients;
    private final @Nullable String onlyTopic;
    private final KnownTopics topics;
    private final MarkerTopic markers;
    private final String transactionalId;
    private final String writer;
    private Producer<byte[], byte[]> producer;

    /** The numbers of the rejected records whose markers have yet to be deleted. */
    private final NavigableSet<Long> rejections = new TreeSet<>();

    /** The broker's answers to one transaction's records. */
    private static final class Replies implements Callback {
        final CountDownLatch outstanding;

        /** The records that share a batch with a bad one fail as well, but with an error that blames no record. */
        volatile @Nullable Exception refusal;

        Replies(int records) {
            this.outstanding = new CountDownLatch(records);
        }

        @Override
        public void onCompletion(RecordMetadata metadata, @Nullable Exception error) {
            if (error instanceof RecordTooLargeException
                    || error instanceof RecordBatchTooLargeException
                    || error instanceof InvalidRecordException
                    || error instanceof InvalidTimestampException
                    || error instanceof InvalidTopicException) {
                refusal = error;
            }
            outstanding.countDown();
        }
    }

    ProducerSession(Clients clients, Destination destination, String writer) {
        this.clients = clients;
        this.onlyTopic = destination.topic();
        this.topics = new KnownTopics(clients, writer);
        this.markers = destination.markers();
        this.transactionalId = destination.idPrefix() + writer;
        this.writer = writer;
        this.producer = fence(clients, transactionalId);
    }

    private static Producer<byte[], byte[]> fence(Clients clients, String transactionalId) {
        Producer<byte[], byte[]> producer = clients.producer(transactionalId);
        try {
            producer.initTransactions();
            return producer;
        } catch (KafkaException e) {
            producer.close(Duration.ZERO);
            throw new KafkaException(clients + " cannot begin transactions: " + e.getMessage(), e);
        }
    }

    @Override
    public WriteAheadTarget.Progress progress() throws IOException, InterruptedException {
        WriteAheadTarget.Progress progress = markers.read(clients, writer);
        rejections.addAll(progress.rejections().keySet());
        return progress;
    }

    @Override
    public void checkDestination() throws RejectedException, IOException, InterruptedException {
        if (onlyTopic != null) {
            topics.check(onlyTopic, 0);
        }
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The commit fails if any send has.
    public void write(WriteAheadTarget.Marker marker, List<ProducerRecord<byte[], byte[]>> records)
            throws RejectedException, IOException, InterruptedException {
        Replies replies = new Replies(records.size());
        Set<Long> settled = rejections.headSet(marker.settled());
        int sent = 0;
        try {
            producer.beginTransaction();
            for (ProducerRecord<byte[], byte[]> record : records) {
                checkOrAbort(record);
                producer.send(record, replies);
                sent++;
            }
            markers.records(writer, marker, settled).forEach(producer::send);
            awaitReplies(replies, marker);
            producer.commitTransaction();
        } catch (KafkaException e) {
            if (!(e instanceof TimeoutException)) {
                IntStream.range(sent, records.size()).forEach(unsent -> replies.outstanding.countDown());
                awaitReplies(replies, marker);
            }
            Exception refusal = replies.refusal;
            if (refusal == null) {
                String reason = Objects.requireNonNullElse(e.getCause(), e).getMessage();
                throw new KafkaException(clients + " did not take a transaction: " + reason, e);
            }
            producer.abortTransaction();
            throw new RejectedException(refusal.getClass().getSimpleName() + ": " + refusal.getMessage(), refusal);
        }
        settled.clear();
        if (marker.rejection() != null) {
            rejections.add(marker.first());
        }
    }

    private void checkOrAbort(ProducerRecord<byte[], byte[]> record)
            throws RejectedException, IOException, InterruptedException {
        try {
            topics.check(record);
        } catch (RejectedException e) {
            producer.abortTransaction();
            throw e;
        }
    }

    /**
     * A producer splits a batch that is too large for its topic and tries again, but may never part an
     * oversized record from a tiny neighbour. Only its count of splits shows that.
     */
    private void awaitReplies(Replies replies, WriteAheadTarget.Marker marker)
            throws RejectedException, IOException, InterruptedException {
        long outstanding = -1;
        double splitsAtLastReply = 0;
        while (!replies.outstanding.await(100, TimeUnit.MILLISECONDS)) {
            if (replies.outstanding.getCount() != outstanding) {
                outstanding = replies.outstanding.getCount();
                splitsAtLastReply = splits();
            } else if (splits() > splitsAtLastReply + MAX_FRUITLESS_SPLITS) {
                startOver(marker);
                throw new RejectedException("A record is larger than its topic's max.message.bytes", null);
            }
        }
    }

    private double splits() {
        return producer.metrics().values().stream()
                .filter(metric -> metric.metricName().name().equals("batch-split-total"))
                .mapToDouble(metric -> (Double) metric.metricValue())
                .sum();
    }

    /** Aborts by fencing, since the producer would first wait for its batches. */
    private void startOver(WriteAheadTarget.Marker marker) throws IOException, InterruptedException {
        producer.close(Duration.ZERO);
        producer = fence(clients, transactionalId);
        if (progress().end() != marker.first()) {
            throw new IOException("Another session of writer " + writer + " is past record " + marker.first());
        }
    }

    /** The short wait lets the producer abort an open transaction, which would otherwise hold consumers up. */
    @Override
    public void close() {
        producer.close(Duration.ofSeconds(1));
    }
}
