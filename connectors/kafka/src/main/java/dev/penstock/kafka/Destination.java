package dev.penstock.kafka;

import dev.penstock.codec.StoredName;
import org.jspecify.annotations.Nullable;

/**
 * Where a sink's records go, besides the topic that each of them names. Stored in checkpoints.
 *
 * @param clusterId null if the brokers give none
 * @param topic the one topic of all records; null if each may have its own
 * @param idPrefix what comes before a writer's id in its transactional id
 */
@StoredName("kafka.Destination")
record Destination(@Nullable String clusterId, @Nullable String topic, String markerTopic, String idPrefix) {
    MarkerTopic markers() {
        return new MarkerTopic(markerTopic);
    }

    Destination withAnyTopic() {
        return new Destination(clusterId, null, markerTopic, idPrefix);
    }
}
