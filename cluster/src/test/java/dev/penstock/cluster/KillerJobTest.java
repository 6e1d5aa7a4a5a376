package dev.penstock.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.penstock.Penstock;
import dev.penstock.function.Fn;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import dev.penstock.job.JobFailedException;
import dev.penstock.job.JobStatus;
import dev.penstock.pipeline.Pipeline;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jobs that end the process of a member. */
@Tag("long")
class KillerJobTest {
    private static final long COUNT = 200_000;

    @TempDir
    Path directory;

    private LocalCluster cluster;
    private Penstock engine;

    private void start(int members) throws Exception {
        cluster = LocalClusterTest.withoutTestClasses(directory.resolve("data"))
                .members(members)
                .failureTimeout(Duration.ofSeconds(8))
                .start();
        engine = Penstock.connect(cluster.clientConfig());
    }

    @AfterEach
    void stop() {
        cluster.close();
        engine.close();
    }

    private Job submitKiller(Fn<Long, Long> deed) {
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(Sources.generate(1, index -> index)).map(deed).writeTo(Sinks.noop());
        return engine.newJob(pipeline, new JobConfig().setName("killer"));
    }

    private Job submitBystander(JobConfig config) {
        return engine.newJob(Jobs.runningCounts(COUNT, directory.resolve("gate"), directory.resolve("out")), config);
    }

    private void finish(Job bystander) throws Exception {
        Files.createFile(directory.resolve("gate"));
        bystander.join();
        Jobs.assertExactCounts(COUNT, directory.resolve("out"));
    }

    private long living() {
        return cluster.processes().stream().filter(ProcessHandle::isAlive).count();
    }

    private static Long exit(Long item) {
        System.exit(3);
        return item;
    }

    @Test
    void aJobThatCallsExitEndsOneMemberAndIsNamed() throws Exception {
        start(2);
        Job bystander = submitBystander(Jobs.named("bystander"));
        Throwable failure = catchThrowable(submitKiller(KillerJobTest::exit)::join);
        assertThat(failure)
                .isInstanceOf(JobFailedException.class)
                .hasMessageContainingAll("Job \"killer\" called System.exit", "KillerJobTest.exit(KillerJobTest.java");
        assertThat(failure.getCause().getStackTrace()[0].getMethodName()).isEqualTo("exit");
        finish(bystander);
        assertThat(living()).isOne();
    }

    @Test
    void anExitFromASharedThreadPastAHookThatHangsIsRememberedOverARestart() throws Exception {
        start(1);
        Job killer = submitKiller(item -> {
            Runtime.getRuntime().addShutdownHook(new Thread(KillerJobTest::hang));
            ExecutorService shared = Executors.newSingleThreadExecutor();
            shared.submit(() -> Thread.currentThread().setContextClassLoader(null))
                    .get();
            return shared.submit(() -> exit(item)).get();
        });
        Jobs.await(() -> living() == 0);
        cluster.startMissing();
        assertThat(catchThrowable(killer::join)).hasMessageContaining("Job \"killer\" called System.exit");
        assertThat(living()).isOne();
    }

    private static void hang() {
        try {
            new CountDownLatch(1).await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** The bystander takes no checkpoint while the member keeps dying, so it is a suspect too. */
    @Test
    void aJobThatKeepsCrashingTheClusterIsStoppedAndItsNeighbourIsNot() throws Exception {
        start(1);
        Job bystander =
                submitBystander(new JobConfig().setName("bystander").setCheckpointInterval(Duration.ofSeconds(20)));
        Jobs.await(() -> bystander.getMetrics().checkpoints().completed() > 0);
        Job killer = submitKiller(item -> {
            Thread.sleep(1000);
            Runtime.getRuntime().halt(1);
            return item;
        });
        for (int crash = 1; crash <= 4; crash++) {
            Jobs.await(() -> living() == 0);
            cluster.startMissing();
        }
        assertThat(catchThrowable(killer::join)).hasMessageContainingAll("Job \"killer\" is stopped", "4 times");
        assertThat(killer.getStatus()).isEqualTo(JobStatus.FAILED);
        finish(bystander);
    }
}
