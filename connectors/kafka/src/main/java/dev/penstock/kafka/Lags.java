package dev.penstock.kafka;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;

/**
 * How many offsets a task has yet to read in each of its partitions. Any thread may use it. The ends come from the brokers and
 * not from the task's consumer, which hears nothing while the task is held up, just when the lag matters.
 */
final class Lags {
    private static final long REFRESH_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long UNKNOWN = -1;

    private final Brokers brokers;
    private final IsolationLevel isolation;
    private final Map<TopicPartition, Gauge> gauges = new ConcurrentHashMap<>();

    // Guarded by this.
    private KafkaFuture<?> request = KafkaFuture.completedFuture(Map.of());
    private long requestedNanos = System.nanoTime() - REFRESH_NANOS;

    /** The lag of one partition. Its reader says how far it has come. */
    static final class Gauge {
        private final String split;
        private final boolean isBounded;
        private volatile long offset;
        private volatile long end;

        private Gauge(PartitionPosition start) {
            this.split = start.toSplit().id();
            this.isBounded = start.isBounded();
            this.offset = start.offset();
            this.end = isBounded ? start.end() : UNKNOWN;
        }

        void readUpTo(long next) {
            offset = next;
        }

        /** Whatever lies between the last record and the end is markers and aborted records. */
        void caughtUp() {
            readUpTo(Math.max(offset, end));
        }
    }

    Lags(Brokers brokers, IsolationLevel isolation) {
        this.brokers = brokers;
        this.isolation = isolation;
    }

    Gauge track(PartitionPosition start) {
        return gauges.computeIfAbsent(start.topicPartition(), partition -> new Gauge(start));
    }

    /** The lags by split id, from the ends that were last heard. */
    Map<String, Long> read() {
        refreshIfDue();
        Map<String, Long> lags = new HashMap<>();
        for (Gauge gauge : gauges.values()) {
            if (gauge.end != UNKNOWN) {
                lags.put(gauge.split, Math.max(0, gauge.end - gauge.offset));
            }
        }
        return lags;
    }

    /** Asks for the ends, and does not wait. A partition that gets no answer keeps the end that it had. */
    synchronized void refreshIfDue() {
        if (!request.isDone() || System.nanoTime() - requestedNanos < REFRESH_NANOS) {
            return;
        }
        requestedNanos = System.nanoTime();
        Map<TopicPartition, Gauge> endless = new HashMap<>(gauges);
        endless.values().removeIf(gauge -> gauge.isBounded);
        if (!endless.isEmpty()) {
            ListOffsetsResult ends = brokers.askForOffsets(endless.keySet(), OffsetSpec.latest(), isolation);
            request = KafkaFuture.allOf(endless.entrySet().stream()
                    .map(entry ->
                            ends.partitionResult(entry.getKey()).thenApply(end -> entry.getValue().end = end.offset()))
                    .toArray(KafkaFuture<?>[]::new));
        }
    }
}
