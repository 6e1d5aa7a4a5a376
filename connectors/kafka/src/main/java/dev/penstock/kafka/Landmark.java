package dev.penstock.kafka;

import dev.penstock.codec.StoredName;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.jspecify.annotations.Nullable;

/**
 * A place in a partition's log, by which a restore tells whether the log is still the one that was read. An offset alone
 * cannot: a log that is cut back gives the same offsets to other records. Stored in checkpoints.
 *
 * @param leaderEpoch an epoch in which the log had reached this offset; null if the log keeps no epochs
 * @param timestamp that of the record that was read here; null if reading only started here
 */
@StoredName("kafka.Landmark")
record Landmark(
        long offset,
        @Nullable Integer leaderEpoch,
        @Nullable Long timestamp) {
    static Landmark of(ConsumerRecord<?, ?> record) {
        return new Landmark(record.offset(), record.leaderEpoch().orElse(null), record.timestamp());
    }

    /** A consumer that seeks to this asks each new leader whether its log had got that far in the epoch. */
    OffsetAndMetadata checked(long soughtOffset) {
        return new OffsetAndMetadata(soughtOffset, Optional.ofNullable(leaderEpoch), "");
    }
}
