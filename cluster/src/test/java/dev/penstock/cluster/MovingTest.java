package dev.penstock.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.penstock.Penstock;
import dev.penstock.job.EngineConfig;
import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import dev.penstock.job.Metric;
import dev.penstock.pipeline.Pipeline;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A job moves between hosts by its name and checkpoint directory. */
class MovingTest {
    private static final long COUNT = 100_000;

    @TempDir
    Path directory;

    @Test
    void aJobGoesFromEmbeddedToAClusterAndBack() throws Exception {
        Path out = directory.resolve("out");
        Pipeline pipeline = Jobs.runningCounts(COUNT, directory.resolve("gate"), out);
        JobConfig config = Jobs.named("traveller").setCheckpointDirectory(directory.resolve("state"));
        try (Penstock embedded = Penstock.embedded(new EngineConfig().setThreads(3));
                Penstock cluster = TwoMembers.connect()) {
            Job first = embedded.newJob(pipeline, config);
            Jobs.awaitMoreOutput(out);
            assertThatIllegalStateException()
                    .isThrownBy(() -> cluster.newJob(pipeline, config))
                    .withMessageContaining("running already");
            first.suspend();

            Job second = cluster.newJob(pipeline, config);
            Jobs.awaitMoreOutput(out);
            assertThatIllegalStateException().isThrownBy(first::resume).withMessageContaining("running already");
            second.suspend();

            Files.createFile(directory.resolve("gate"));
            first.resume();
            first.join();
            assertThat(second.getMetrics().total(Metric.ITEMS_READ))
                    .isPositive()
                    .isEqualTo(COUNT - first.getMetrics().total(Metric.ITEMS_READ));
            second.cancel();
        }
        Jobs.assertExactCounts(COUNT, out);
    }
}
