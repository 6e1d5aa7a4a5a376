package dev.penstock.tset;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.aggregate.Aggregates;
import dev.penstock.cluster.LocalCluster;
import dev.penstock.cluster.control.ClassPath;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On a running cluster that lacks the tests' classes, so that each run loads them anew. */
@Tag("long")
class ClusterSetsTest extends SetContract {
    private static LocalCluster cluster;

    @BeforeAll
    static void start(@TempDir Path data) throws Exception {
        Path tests = Path.of(
                Range.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        cluster = LocalCluster.builder(data)
                .members(2)
                .heapMegabytes(256)
                .classPath(ClassPath.of(Range.class.getClassLoader()).stream()
                        .filter(entry -> !entry.equals(tests))
                        .toList())
                .start();
    }

    @AfterAll
    static void stop() {
        cluster.close();
    }

    @Override
    void submit(WorkerJob job) {
        Submitter.submitJob(job, cluster.clientConfig());
    }

    /** Each submission leaves 60 MB on each member, of which five would not fit. */
    @Test
    void cachesAreFreedWhenTheirSubmissionEnds() {
        for (int i = 0; i < 5; i++) {
            submit(Scripted.job(workers -> assertThat(TSetEnvironment.initBatch(workers)
                                    .createSource(new Range(120_000), 2)
                                    .map(n -> new byte[1000])
                                    .cache()
                                    .aggregate(Aggregates.counting())
                                    .getData())
                            .containsExactly(120_000L))
                    .build());
        }
    }
}
