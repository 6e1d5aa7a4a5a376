package dev.penstock.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.Penstock;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.job.Counter;
import dev.penstock.job.Job;
import dev.penstock.job.JobGraph;
import dev.penstock.job.JobMetrics;
import dev.penstock.job.Metric;
import dev.penstock.pipeline.Pipeline;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class ClusterMetricsTest {
    private final Penstock engine = TwoMembers.connect();

    @AfterEach
    void disconnect() {
        engine.close();
    }

    @Test
    void figuresOfAllMembersAddUpAcrossASuspension(@TempDir Path directory) throws Exception {
        String gate = directory.resolve("gate").toString();
        Counter odd = Counter.named("odd");
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(Sources.generate(20_000, index -> index))
                .filter(index -> {
                    odd.add(index % 2);
                    Thread.sleep(Files.exists(Path.of(gate)) ? 0 : 10);
                    return true;
                })
                .setName("slow")
                .groupingKey(index -> index % Jobs.KEYS)
                .rollingAggregate(Aggregates.counting())
                .setName("count")
                .writeTo(Sinks.noop());
        Job job = engine.newJob(pipeline, Jobs.named("figures"));
        Jobs.await(() -> job.getMetrics().total(Metric.ITEMS_RECEIVED) > 100
                && job.getMetrics().count("slow", Metric.BUSY_MILLIS) > 0);
        job.suspend();

        JobMetrics suspended = job.getMetrics();
        assertThat(suspended.graph().stages()).extracting(JobGraph.Stage::tasks).containsExactly(4, 4, 4, 4);
        assertThat(suspended.progress()).hasValue(suspended.total(Metric.ITEMS_READ) / 20_000.0);
        assertThat(suspended.checkpoints().stateBytes().get("count")).isPositive();

        Files.createFile(Path.of(gate));
        job.resume();
        job.join();

        JobMetrics completed = job.getMetrics();
        assertThat(completed.count(odd)).isEqualTo(10_000);
        assertThat(completed.count("count", Metric.ITEMS_RECEIVED)).isEqualTo(20_000);
        assertThat(completed.progress()).hasValue(1);
        assertThat(completed.checkpoints().history())
                .contains(suspended
                        .checkpoints()
                        .history()
                        .get(suspended.checkpoints().history().size() - 1));
    }
}
