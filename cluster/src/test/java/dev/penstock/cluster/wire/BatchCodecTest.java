package dev.penstock.cluster.wire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.operator.Barrier;
import dev.penstock.operator.Batch;
import dev.penstock.operator.Doubt;
import dev.penstock.operator.Operator;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class BatchCodecTest {
    record Point(int x, String label) {}

    @Test
    void randomBatchesArriveAsTheyWereSent() {
        Random random = new Random(1);
        BatchCodec sender = new BatchCodec(Encoding.INTERNAL.codecs());
        BatchCodec receiver = new BatchCodec(Encoding.INTERNAL.codecs());
        for (int round = 0; round < 300; round++) {
            Batch batch =
                    new Batch(random.nextInt(1024), random.nextInt(20), random.nextBoolean(), random.nextBoolean());
            batch.size = batch.items.length;
            // Later batches bring types that the schema has yet to learn.
            List<Object> items = List.<Object>of(
                            7L, "é", new Point(1, "a"), List.of(Duration.ZERO), Map.entry(1, UUID.randomUUID()))
                    .subList(0, 1 + round / 60);
            Arrays.setAll(batch.items, i -> items.get(random.nextInt(items.size())));
            Arrays.setAll(batch.timestamps, i -> random.nextBoolean() ? Operator.EARLY : random.nextLong());
            Arrays.setAll(batch.keyWords, i -> random.nextLong());
            if (batch.keyWords.length > 0 && random.nextBoolean()) {
                batch.keys = new Object[batch.size];
                batch.keys[random.nextInt(batch.size)] = items.get(items.size() - 1);
            }
            batch.watermarkMillis = random.nextLong();
            batch.doubt = new Doubt(random.nextLong(), random.nextLong());
            batch.idle = random.nextBoolean();
            batch.last = random.nextBoolean();
            batch.barrier =
                    random.nextBoolean() ? null : new Barrier(round, random.nextBoolean(), random.nextBoolean());

            assertThat(receiver.decode(sender.encode(batch, 5), 5))
                    .usingRecursiveComparison()
                    .isEqualTo(batch);
        }
    }

    @Test
    void theCodecKnowsEveryFieldOfABatch() {
        assertThat(Batch.class.getFields())
                .extracting(java.lang.reflect.Field::getName)
                .containsExactlyInAnyOrder(
                        "sender",
                        "items",
                        "timestamps",
                        "keyWords",
                        "keys",
                        "size",
                        "position",
                        "watermarkMillis",
                        "doubt",
                        "idle",
                        "last",
                        "barrier");
    }
}
