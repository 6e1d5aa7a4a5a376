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
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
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
    private final Clients clients;
    private final MarkerTopic markers;
    private final String writer;
    private final Producer<byte[], byte[]> producer;

    /** The numbers of the rejected records whose markers have yet to be deleted. */
    private final NavigableSet<Long> rejections = new TreeSet<>();

    private ProducerSession(Clients clients, MarkerTopic markers, String writer, Producer<byte[], byte[]> producer) {
        this.clients = clients;
        this.markers = markers;
        this.writer = writer;
        this.producer = producer;
    }

    static ProducerSession open(Clients clients, MarkerTopic markers, String transactionalId, String writer) {
        ProducerSession session = new ProducerSession(clients, markers, writer, clients.producer(transactionalId));
        try {
            session.producer.initTransactions();
            return session;
        } catch (KafkaException e) {
            session.close();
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
    @SuppressWarnings("FutureReturnValueIgnored") // The commit fails if any send has.
    public void write(WriteAheadTarget.Marker marker, List<ProducerRecord<byte[], byte[]>> records)
            throws RejectedException {
        // The records that share a batch with a bad one fail as well, with an error that says no more than that.
        AtomicReference<@Nullable Exception> refusal = new AtomicReference<>();
        Callback callback = (metadata, error) -> {
            if (error != null && isAboutRecord(error)) {
                refusal.compareAndSet(null, error);
            }
        };
        Set<Long> settled = rejections.headSet(marker.settled());
        try {
            producer.beginTransaction();
            for (ProducerRecord<byte[], byte[]> record : records) {
                producer.send(record, callback);
            }
            markers.records(writer, marker, settled).forEach(producer::send);
            producer.commitTransaction();
        } catch (KafkaException e) {
            if (!(e instanceof TimeoutException)) {
                producer.flush(); // The commit may fail before the callbacks have run.
            }
            Exception cause = refusal.get();
            if (cause == null) {
                String reason = Objects.requireNonNullElse(e.getCause(), e).getMessage();
                throw new KafkaException(clients + " did not take a transaction: " + reason, e);
            }
            producer.abortTransaction();
            throw new RejectedException(cause.getClass().getSimpleName() + ": " + cause.getMessage(), cause);
        }
        settled.clear();
        if (marker.rejection() != null) {
            rejections.add(marker.first());
        }
    }

    private static boolean isAboutRecord(Exception error) {
        return error instanceof RecordTooLargeException
                || error instanceof RecordBatchTooLargeException
                || error instanceof InvalidRecordException
                || error instanceof InvalidTimestampException
                || error instanceof InvalidTopicException;
    }

    /** The short wait lets the producer abort an open transaction, which would otherwise hold consumers up. */
    @Override
    public void close() {
        producer.close(Duration.ofSeconds(1));
    }
}
