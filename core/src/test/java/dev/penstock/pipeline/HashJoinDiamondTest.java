package dev.penstock.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.Penstock;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.job.EngineConfig;
import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import dev.penstock.simulation.Warnings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
@ExtendWith(Warnings.class)
class HashJoinDiamondTest {
    private static final int KEYS = 100_000;

    @Test
    void oneSourceFeedsBothSidesThroughTinyQueuesWithCheckpoints(@TempDir Path directory) {
        Pipeline pipeline = Pipeline.create();
        Stage<Long> keys = pipeline.readFrom(Sources.generate(KEYS, i -> i));
        keys.hashJoin(keys, key -> key, key -> key, Map::entry).writeTo(Sinks.list("pairs"));
        EngineConfig tiny =
                new EngineConfig().setThreads(3).setBatchSize(4).setQueueSize(1).setSpillDirectory(directory);
        JobConfig config = new JobConfig()
                .setName("diamond")
                .setCheckpointDirectory(directory)
                .setCheckpointInterval(Duration.ofMillis(1));

        try (Penstock engine = Penstock.embedded(tiny)) {
            Job job = engine.newJob(pipeline, config);
            job.join();

            List<Map.Entry<Long, Long>> pairs = engine.getList("pairs");
            assertThat(pairs).hasSize(KEYS).allMatch(pair -> pair.getKey().equals(pair.getValue()));
            assertThat(new HashSet<>(pairs.stream().map(Map.Entry::getKey).toList()))
                    .hasSize(KEYS);
            assertThat(job.getMetrics().checkpoints().completed()).isGreaterThan(2);
        }
    }

    @Test
    void itemsWaitInTheirSourceWhileATableFromElsewhereLoads() {
        AtomicLong itemsRead = new AtomicLong();
        AtomicLong readBeforeLastRow = new AtomicLong();
        Pipeline pipeline = Pipeline.create();
        Stage<Long> table =
                pipeline.readFrom(Sources.generate(KEYS, i -> i)).peek(row -> readBeforeLastRow.set(itemsRead.get()));
        Stage<Long> count = pipeline.readFrom(Sources.generate(KEYS, i -> i))
                .peek(item -> itemsRead.incrementAndGet())
                .hashJoin(table, key -> key, key -> key, (item, row) -> item)
                .aggregate(Aggregates.counting());
        try (Penstock engine = Penstock.embedded(
                new EngineConfig().setThreads(2).setBatchSize(16).setQueueSize(1))) {
            assertThat(engine.collect(count)).containsExactly((long) KEYS);
        }
        assertThat(readBeforeLastRow).hasValueLessThan(100);
    }
}
