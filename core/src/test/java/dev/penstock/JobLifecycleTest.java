package dev.penstock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.aggregate.Aggregates;
import dev.penstock.function.Fn;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.io.TestSources;
import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import dev.penstock.job.JobStatus;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Service;
import dev.penstock.pipeline.Stage;
import dev.penstock.state.KeyedContext;
import dev.penstock.state.KeyedProcessor;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.logging.Logger;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JobLifecycleTest extends EmbeddedTest {
    private final CountDownLatch running = new CountDownLatch(1);

    private void cancelOnceRunning() throws InterruptedException {
        Job job = engine.newJob(pipeline);
        running.await();
        job.cancel();
        assertThatThrownBy(job::join).isInstanceOf(CancellationException.class);
        assertThat(job.getStatus()).isEqualTo(JobStatus.CANCELLED);
    }

    @Test
    void cancelEndsAnEndlessExpansionOfOneItem() throws InterruptedException {
        items(1).<Integer>flatMap(n -> () -> Stream.generate(() -> n).iterator())
                .peek(n -> running.countDown())
                .writeTo(Sinks.noop());
        cancelOnceRunning();
    }

    @Test
    void cancelDoesNotWaitForAMillionTimers() throws InterruptedException {
        items(1).addTimestamps(n -> 0)
                .groupingKey(n -> n)
                .process(new KeyedProcessor<Integer, Integer, Long>() {
                    @Override
                    public void process(Integer n, KeyedContext<Integer, Long> context) {
                        LongStream.range(0, 1_000_000).forEach(context::setTimer);
                    }

                    /** Never blocks, and all together would take over a quarter of an hour. */
                    @Override
                    public void onTimer(long time, KeyedContext<Integer, Long> context) {
                        running.countDown();
                        long startNanos = System.nanoTime();
                        while (System.nanoTime() - startNanos < 1_000_000) {
                            Thread.onSpinWait();
                        }
                    }
                })
                .writeTo(Sinks.noop());
        cancelOnceRunning();
    }

    @Test
    void cancelInterruptsABlockedCallAndClosesEachResourceOnce() throws InterruptedException {
        List<String> closed = new CopyOnWriteArrayList<>();
        pipeline.readFrom(Sources.builder("source", context -> "source")
                        .onClose(closed::add)
                        .<Integer>endless((state, out) -> out.add(1)))
                .withoutTimestamps()
                .mapUsingService(Service.<AutoCloseable>perTask(() -> () -> closed.add("service")), (service, n) -> n)
                .writeTo(Sinks.builder("sink", context -> "sink")
                        .onClose(closed::add)
                        .build((state, n) -> {
                            running.countDown();
                            new CountDownLatch(1).await();
                        }));

        cancelOnceRunning();
        engine.close();

        assertThat(closed).containsExactlyInAnyOrder("source", "service", "sink");
    }

    @Test
    void cancelAbandonsOpenAsyncCalls() throws InterruptedException {
        CompletableFuture<Integer> never = new CompletableFuture<>();
        items(1).peek(n -> running.countDown()).mapAsync(n -> never).writeTo(Sinks.noop());
        cancelOnceRunning();
        assertThat(never).isCancelled();
    }

    @Test
    void aBusyJobLeavesRoomForAnother() {
        numbers(Long.MAX_VALUE).writeTo(Sinks.noop());
        Job busy = engine.newJob(pipeline, new JobConfig().setName("busy"));

        assertThat(engine.collect(
                        Pipeline.create().readFrom(Sources.items(1, 1)).distinct()))
                .containsExactly(1);
        assertThat(engine.getJob("busy")).isSameAs(busy);
        assertThatIllegalStateException()
                .isThrownBy(() -> engine.newJob(pipeline, new JobConfig().setName("busy")))
                .withMessageContaining("running already");
    }

    @Test
    void aClosedEngineCancelsItsJobsAndLeavesNoThread() throws InterruptedException {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        pipeline.readFrom(TestSources.itemStream(1000))
                .withoutTimestamps()
                .rebalance()
                .writeTo(Sinks.forEach(event -> running.countDown()));
        Penstock own = Penstock.embedded();
        Job job = own.newJob(pipeline);
        running.await();

        own.close();

        assertThat(Thread.getAllStackTraces().keySet()).isSubsetOf(before);
        assertThat(job.getStatus()).isEqualTo(JobStatus.CANCELLED);
        assertThatIllegalStateException().isThrownBy(() -> own.newJob(pipeline)).withMessage("The engine is closed");
    }

    @Test
    void userCodeRunsUnderTheSubmittersContextClassLoader() {
        Set<ClassLoader> seen = ConcurrentHashMap.newKeySet();
        Fn<Object, Object> note = any -> seen.add(Thread.currentThread().getContextClassLoader());
        pipeline.readFrom(Sources.generate(100, note::apply))
                .groupingKey(note)
                .distinct()
                .writeTo(Sinks.builder("sink", note::apply)
                        .onClose(note::apply)
                        .build((state, item) -> note.apply(item)));
        ClassLoader original = Thread.currentThread().getContextClassLoader();
        ClassLoader submitters = new ClassLoader(original) {};

        Thread.currentThread().setContextClassLoader(submitters);
        try {
            engine.newJob(pipeline).join();
        } finally {
            Thread.currentThread().setContextClassLoader(original);
        }

        assertThat(seen).containsExactly(submitters);
    }

    @Test
    void aFunctionThatHoldsASharedThreadIsNamed() {
        CompletableFuture<String> warning = new CompletableFuture<>();
        Logger log = Logger.getLogger("dev.penstock");
        log.setFilter(entry -> !warning.complete(entry.getMessage()));
        try {
            Stage<String> waiting = items(1).map(n -> n + 1)
                    .map(n -> warning.get())
                    .setName("look up")
                    .map(text -> text);

            assertThat(engine.collect(waiting))
                    .singleElement()
                    .asString()
                    .contains("Stage \"look up\"", "JobLifecycleTest.java", "mapUsingService");
        } finally {
            log.setFilter(null);
        }
    }

    @Test
    void noWakeUpIsLostBetweenTinyQueuesAndAsyncCalls() {
        ExecutorService server = Executors.newSingleThreadExecutor();
        Stage<Long> count = numbers(300)
                .flatMap(n -> List.of(n, n + 300))
                .rebalance()
                .mapAsync(n -> CompletableFuture.supplyAsync(() -> n, server), 3, Duration.ofMinutes(10))
                .mapAsync(CompletableFuture::completedStage)
                .distinct()
                .mapUsingService(Service.perTask(Object::new), (service, n) -> n)
                .aggregate(Aggregates.counting());
        try {
            for (int run = 0; run < 20; run++) {
                assertThat(engine.collect(count)).containsExactly(600L);
            }
        } finally {
            server.shutdown();
        }
    }
}
