package dev.penstock.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.penstock.cluster.client.ClusterHost;
import dev.penstock.cluster.client.HostProvider;
import dev.penstock.cluster.data.DataDirectory;
import dev.penstock.cluster.data.JobFiles;
import dev.penstock.cluster.data.JobTraces;
import dev.penstock.io.Sinks;
import dev.penstock.io.TestSources;
import dev.penstock.job.ClientConfig;
import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import dev.penstock.job.JobFailedException;
import dev.penstock.job.JobMetrics;
import dev.penstock.job.JobStatus;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.storage.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Member processes that are killed, frozen and added while a job runs. The output must be exact. */
@Tag("long")
class FaultTest {
    private static final long COUNT = 1_000_000;
    private static final Duration FAILURE_TIMEOUT = Duration.ofSeconds(6);

    @TempDir
    Path directory;

    private Path out;
    private LocalCluster cluster;
    private ClusterHost host;
    private Job job;

    @BeforeEach
    void startAJobOnTwoMembers() throws Exception {
        out = directory.resolve("out");
        cluster = LocalClusterTest.withoutTestClasses(directory.resolve("data"))
                .members(2)
                .failureTimeout(FAILURE_TIMEOUT)
                .start();
        host = new HostProvider().connect(cluster.clientConfig());
        job = host.submit(
                Jobs.runningCounts(COUNT, directory.resolve("gate"), out).toPlan(), Jobs.named("survivor"));
        Jobs.awaitMoreOutput(out);
    }

    @AfterEach
    void stop() {
        cluster.close();
        host.close();
    }

    /** The process of a member by its age: 0 supervises the job. */
    private ProcessHandle member(int age) {
        return cluster.processes()
                .get(cluster.clientConfig()
                        .getAddresses()
                        .indexOf(host.members().get(age)));
    }

    private static void kill(ProcessHandle process) {
        process.destroyForcibly();
        process.onExit().join();
    }

    private static void signal(String name, ProcessHandle process) throws Exception {
        assertThat(new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                        .start()
                        .waitFor())
                .isZero();
    }

    /** Waits until the job has started again and has committed output since. */
    private void awaitRecovery(int restartsBefore) throws Exception {
        Jobs.await(() -> {
            try {
                return job.getMetrics().restarts() > restartsBefore && job.getStatus() == JobStatus.RUNNING;
            } catch (IllegalStateException unreachable) {
                return false;
            }
        });
        Jobs.awaitMoreOutput(out);
    }

    private void finish() throws IOException {
        Files.createFile(directory.resolve("gate"));
        job.join();
        Jobs.assertExactCounts(COUNT, out);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aMemberIsKilledAndAnotherJoins(int age) throws Exception {
        List<String> members = host.members();
        assertThat(job.getMetrics().cluster()).isEqualTo(new JobMetrics.Cluster(members, List.of()));
        assertThat(job.getMetrics().restoredFrom()).isNull();
        long checkpoints = job.getMetrics().checkpoints().completed();
        JobTraces traces = new JobFiles(new DataDirectory(directory.resolve("data"))).tracesOf(job.getId());
        Jobs.await(() -> traces.standing() != null
                && traces.standing().metrics().checkpoints().completed() > checkpoints);
        JobMetrics kept = traces.standing().metrics();
        kill(member(age));
        long killedMillis = System.currentTimeMillis();
        awaitRecovery(0);

        JobMetrics after = job.getMetrics();
        assertThat(after.checkpoints().history())
                .contains(kept.checkpoints()
                        .history()
                        .get(kept.checkpoints().history().size() - 1));
        assertThat(after.restoredFrom().checkpoint()).isGreaterThan(checkpoints);
        assertThat(after.lastRestart().message()).isEqualTo("The member at " + members.get(age) + " was lost");
        assertThat(after.cluster().members()).containsExactly(members.get(1 - age));
        assertThat(after.cluster().departures()).singleElement().satisfies(gone -> {
            assertThat(gone.address()).isEqualTo(members.get(age));
            assertThat(gone.timeMillis()).isPositive().isLessThanOrEqualTo(killedMillis);
            assertThat(gone.isLost()).isTrue();
        });

        int restarts = job.getMetrics().restarts();
        cluster.startMissing();
        awaitRecovery(restarts);
        // Only a member that has tasks and does not supervise writes files of its own.
        Jobs.await(() -> Disk.local().list(directory.resolve("data/checkpoints/survivor")).stream()
                .anyMatch(name -> name.contains("-m1")));
        finish();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aMemberIsFrozenPastTheTimeoutAndThawed(int age) throws Exception {
        ProcessHandle frozen = member(age);
        String other = host.members().get(1 - age);
        host.close();
        signal("STOP", frozen);
        Thread.sleep(FAILURE_TIMEOUT.toMillis() + 1000);
        Jobs.awaitMoreOutput(out);
        signal("CONT", frozen);

        host = new HostProvider()
                .connect(new ClientConfig().addAddress(other).setSecretFile(directory.resolve("data/secret")));
        job = host.jobs().get(0);
        Jobs.await(() -> catchThrowable(() -> assertThat(host.members()).hasSize(2)) == null);
        awaitRecovery(0);
        finish();
    }

    @Test
    void aMemberThatIsAskedToEndIsNotLost() throws Exception {
        String oldest = host.members().get(0);
        ProcessHandle process = member(0);
        process.destroy();
        process.onExit().join();
        awaitRecovery(0);
        assertThat(job.getMetrics().lastRestart().message()).isEqualTo("The member at " + oldest + " left");
        finish();
    }

    @Test
    void allMembersAreKilledAndStartedAgain() throws Exception {
        Job suspended = host.submit(
                Jobs.runningCounts(COUNT, directory.resolve("gate"), directory.resolve("other"))
                        .toPlan(),
                Jobs.named("asleep"));
        suspended.suspend();
        Pipeline endless = Pipeline.create();
        endless.readFrom(TestSources.itemStream(1)).withoutTimestamps().writeTo(Sinks.noop());
        Job unprotected = host.submit(endless.toPlan(), new JobConfig().withoutCheckpoints());
        Jobs.await(() -> unprotected.getStatus() == JobStatus.RUNNING);

        cluster.close();
        cluster.startMissing();
        awaitRecovery(0);
        finish();
        assertThat(suspended.getStatus()).isEqualTo(JobStatus.SUSPENDED);
        assertThatThrownBy(unprotected::join)
                .isInstanceOf(JobFailedException.class)
                .hasMessageContaining("takes no checkpoints");
    }
}
