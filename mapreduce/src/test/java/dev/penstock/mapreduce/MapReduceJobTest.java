package dev.penstock.mapreduce;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.Penstock;
import dev.penstock.codec.Codecs;
import dev.penstock.function.BiConsumerFn;
import dev.penstock.job.EngineConfig;
import dev.penstock.job.JobConfig;
import dev.penstock.job.JobFailedException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MapReduceJobTest {
    private final Penstock engine = Penstock.embedded(new EngineConfig().setThreads(3));

    @AfterEach
    void closeEngine() {
        engine.close();
    }

    private static BiConsumerFn<JobContext, SubTaskList> numbered(int count) {
        return (job, tasks) -> IntStream.range(0, count).forEach(i -> tasks.addTask("task " + i, Map.of()));
    }

    @Test
    void eachWayToAddASubTaskStoresACopyOfItsProperties() {
        List<String> seen = MapReduceJob.<String>of(
                        (job, tasks) -> {
                            ArrayList<Integer> ids = new ArrayList<>(List.of(1, 2));
                            tasks.addTask("a", Map.of("ids", ids));
                            tasks.addSinglePropertyTask("b", "size", tasks.size());
                            tasks.addRangeTask("c", 5, 5);
                            tasks.addIdsListTask("d", ids);
                            ids.clear();
                        },
                        (job, task) -> task.title() + task.props() + job.param("p"))
                .run(engine, new JobConfig().put("p", "!"));
        assertThat(seen)
                .containsExactly("a{ids=[1, 2]}!", "b{size=1}!", "c{finish=5, start=5}!", "d{listOfIds=[1, 2]}!");
    }

    @Test
    void theMetricsNameTheSubTasksThatAreRunning() {
        List<List<String>> seen = MapReduceJob.<List<String>>of(
                        numbered(2),
                        (job, task) -> engine.getJobs().get(0).getMetrics().subTasks())
                .setConcurrency(1)
                .run(engine, new JobConfig());
        assertThat(seen).containsExactly(List.of("task 0"), List.of("task 1"));
        assertThat(engine.getJobs().get(0).getMetrics().subTasks()).isEmpty();
    }

    @Test
    void badSubTasksAreRefusedWhereTheyAreAdded() {
        SubTaskList tasks = new SubTaskList(new Codecs(getClass().getClassLoader(), Map.of(), Map.of()));
        assertThatThrownBy(() -> tasks.addRangeTask("r", 2, 1))
                .hasMessageContaining("finish at 1, before its start at 2");
        assertThatThrownBy(() -> tasks.addSinglePropertyTask("t", "dice", new Random()))
                .hasMessageContaining("\"dice\" of sub-task \"t\" cannot be stored");
        assertThat(tasks.size()).isZero();
    }

    @Test
    void finishGetsNoResultsOrNullOnes() {
        for (int count : new int[] {0, 2}) {
            String result = MapReduceJob.of(numbered(count), (job, task) -> null, (job, results) -> results.toString())
                    .run(engine, new JobConfig());
            assertThat(result).isEqualTo(Collections.nCopies(count, null).toString());
        }
    }

    @Test
    void slowSubTaskHoldsOnlyItsOwnThreadAndTheLimitHolds() {
        CountDownLatch others = new CountDownLatch(49);
        AtomicInteger running = new AtomicInteger();
        List<Integer> peaks = MapReduceJob.<Integer>of(numbered(50), (job, task) -> {
                    int now = running.incrementAndGet();
                    if (task.index() == 0) {
                        others.await();
                    } else {
                        Thread.sleep(1);
                        others.countDown();
                    }
                    running.decrementAndGet();
                    return now;
                })
                .setConcurrency(2)
                .run(engine, new JobConfig());
        assertThat(Collections.max(peaks)).isEqualTo(2);
    }

    @Test
    void subTaskIsRetriedAfterAnErrorAndAfterATimeoutThatItIgnores() {
        AtomicInteger attempts = new AtomicInteger();
        Semaphore never = new Semaphore(0);
        List<String> events = new CopyOnWriteArrayList<>();
        List<String> results = MapReduceJob.<String>of(numbered(1), (job, task) -> {
                    int attempt = attempts.incrementAndGet();
                    if (attempt == 1) {
                        throw new IOException("busy");
                    } else if (attempt == 2) {
                        never.acquireUninterruptibly();
                    }
                    return "attempt " + attempt;
                })
                .setConcurrency(1)
                .setRetries(2, Duration.ofMillis(1))
                .setTimeout(Duration.ofSeconds(1))
                .onProgress(progress -> events.add(progress.event() + " " + progress.attempt()))
                .run(engine, new JobConfig());
        never.release();
        assertThat(results).containsExactly("attempt 3");
        assertThat(events).containsExactly("STARTED 1", "RETRYING 1", "STARTED 2", "RETRYING 2", "STARTED 3", "DONE 3");
    }

    @Test
    void rerunDoesOnlyTheSubTasksThatFailed(@TempDir Path directory) {
        AtomicInteger maps = new AtomicInteger();
        Set<Integer> broken = new HashSet<>(Set.of(3, 7));
        Queue<Integer> ran = new ConcurrentLinkedQueue<>();
        MapReduceJob<List<Integer>> job = MapReduceJob.<Integer>of(
                        (context, tasks) ->
                                numbered(10 * maps.incrementAndGet()).accept(context, tasks),
                        (context, task) -> {
                            ran.add(task.index());
                            return broken.contains(task.index()) ? Integer.parseInt("x") : task.index();
                        })
                .setRetries(0, Duration.ZERO);
        JobConfig config = new JobConfig()
                .setName("job")
                .setCheckpointDirectory(directory)
                .setCheckpointInterval(Duration.ofMillis(20));
        assertThatThrownBy(() -> job.run(engine, config))
                .isInstanceOf(JobFailedException.class)
                .hasMessageContainingAll(
                        "2 sub-tasks failed",
                        "\"task 3\": java.lang.NumberFormatException",
                        "\"task 7\"",
                        "MapReduceJobTest.java:");
        broken.clear();
        ran.clear();
        assertThat(job.run(engine, config))
                .isEqualTo(IntStream.range(0, 10).boxed().toList());
        assertThat(ran).containsExactlyInAnyOrder(3, 7);
    }

    @Test
    void failuresAreListedWithoutCheckpointsToo() {
        MapReduceJob<?> job = MapReduceJob.of(numbered(4), (context, task) -> 1 / task.index())
                .setRetries(0, Duration.ZERO);
        assertThatThrownBy(() -> job.run(engine, new JobConfig()))
                .hasMessageContainingAll("1 sub-task failed", "\"task 0\"");
    }
}
