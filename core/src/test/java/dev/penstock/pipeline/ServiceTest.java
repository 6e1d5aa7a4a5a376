package dev.penstock.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.EmbeddedTest;
import dev.penstock.function.Fn;
import dev.penstock.job.Failure;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAccumulator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServiceTest extends EmbeddedTest {
    private static final Duration LONG = Duration.ofMinutes(10);

    private final AtomicInteger made = new AtomicInteger();
    private final AtomicInteger closed = new AtomicInteger();

    private AutoCloseable open() {
        made.incrementAndGet();
        return closed::incrementAndGet;
    }

    @Test
    void aSharedServiceIsMadeAndClosedOnce() {
        assertThat(engine.collect(numbers(100).mapUsingService(Service.shared(this::open), (service, n) -> n)))
                .hasSize(100);
        assertThat(List.of(made.get(), closed.get())).containsOnly(1);
    }

    @Test
    void eachTaskClosesItsOwnServiceAlsoWhenTheJobFails() {
        failureOf(numbers(100).mapUsingService(Service.perTask(this::open), (service, n) -> 1 / (n - 50)));
        assertThat(closed.get()).isEqualTo(made.get()).isPositive();
    }

    @Test
    void aServiceThatCannotBeMadeFailsItsStage() {
        Service<Object> broken = Service.shared(() -> {
            throw new IOException("no route");
        });
        assertThat(failureOf(items(1).mapUsingService(broken, (service, n) -> n).setName("look up")))
                .hasMessage("Stage \"look up\" failed: IOException: no route");
    }

    @Test
    void moreCallsThanTheEngineHasThreadsCanBlockAtOnce() {
        Stage<Integer> arrivals = items(range(0, 6).toArray())
                .mapUsingService(Service.shared(() -> new CyclicBarrier(6)), (barrier, n) -> barrier.await())
                .setParallelism(6);
        assertThat(engine.collect(arrivals)).containsExactlyInAnyOrder(0, 1, 2, 3, 4, 5);
    }

    @Test
    void asyncResultsKeepTheOrderOfTheirItems() {
        CompletableFuture<String> first = new CompletableFuture<>();
        Stage<String> results = items("a", "none", "b").mapAsync(item -> {
            if (item.equals("b")) {
                CompletableFuture.delayedExecutor(5, TimeUnit.MILLISECONDS).execute(() -> first.complete("a"));
            }
            return item.equals("a") ? first : CompletableFuture.completedFuture(item.equals("b") ? item : null);
        });
        assertThat(engine.collect(results)).containsExactly("a", "b");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7})
    void theTasksTogetherReachTheLimitOnCallsAndNeverPassIt(int limit) {
        CompletableFuture<Void> full = new CompletableFuture<>();
        AtomicInteger inFlight = new AtomicInteger();
        LongAccumulator most = new LongAccumulator(Math::max, 0);
        Fn<Long, CompletionStage<Long>> call = n -> {
            most.accumulate(inFlight.incrementAndGet());
            if (most.get() == limit) {
                full.complete(null);
            }
            return full.thenApplyAsync(
                    none -> {
                        inFlight.decrementAndGet();
                        return n;
                    },
                    ForkJoinPool.commonPool());
        };

        assertThat(engine.collect(numbers(300).flatMap(n -> List.of(n, n + 300)).mapAsync(call, limit, LONG)))
                .containsExactlyInAnyOrderElementsOf(range(0, 600));
        assertThat(most.get()).isEqualTo(limit);
    }

    @Test
    void aSourceGetsNoMoreTasksThanTheCallsBeforeItsTimestampsAllow() {
        numbers(10)
                .setParallelism(3)
                .mapAsync(CompletableFuture::completedStage, 2, LONG)
                .addTimestamps(n -> n, Duration.ZERO);
        assertThat(pipeline.explain()).startsWith("segment 1: 2 tasks").doesNotContain("segment 2");
    }

    @Test
    void aCallThatTimesOutIsCancelledAndFailsItsItem() {
        CompletableFuture<String> never = new CompletableFuture<>();

        assertThat(failureOf(items("a").mapAsync(item -> never, 1, Duration.ofMillis(20))))
                .hasMessageContainingAll("\"a\"", "No answer in 20 ms")
                .hasCauseInstanceOf(TimeoutException.class);
        assertThat(never).isCancelled();
    }

    @Test
    void aFailedCallGoesToFailuresWithItsOwnCause() {
        Stage<Integer> parsed = items("1", "x", "3")
                .mapAsync(
                        Service.shared(this::open),
                        (service, text) -> CompletableFuture.supplyAsync(() -> Integer.valueOf(text)),
                        2,
                        LONG);
        List<Failure> failures = listOf(parsed.failures(), "failures");

        assertThat(engine.collect(parsed)).containsExactly(1, 3);
        assertThat(failures).singleElement().extracting(Failure::cause).isInstanceOf(NumberFormatException.class);
        assertThat(closed).hasValue(1);
    }
}
