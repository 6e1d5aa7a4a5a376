package dev.penstock.engine.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.aggregate.Aggregates;
import dev.penstock.io.Sinks;
import dev.penstock.pipeline.Stage;
import dev.penstock.simulation.Rig;
import dev.penstock.window.Windows;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** What an item that went to a stage's failures leaves in its state. */
class FailedItemTest {
    private final Rig rig = new Rig();
    private final Counting counting = new Counting();

    @Test
    void aCountWindowKeepsNoKeyWhoseOnlyItemFailed() throws IOException {
        rig.start(counting.pipeline(words -> {
            Stage<?> sums = words.groupingKey(word -> word)
                    .window(Windows.count(2))
                    .aggregate(Aggregates.summingLong(Long::parseLong));
            sums.failures().writeTo(Sinks.noop());
            return sums;
        }));
        counting.words.add(0, "unparsable");
        counting.words.add(0, "1234567");
        rig.checkpoint();

        String stored = rig.checkpointFiles().values().stream()
                .map(bytes -> StandardCharsets.ISO_8859_1.decode(bytes.duplicate()))
                .collect(Collectors.joining());
        assertThat(stored).contains("1234567").doesNotContain("unparsable");
    }
}
